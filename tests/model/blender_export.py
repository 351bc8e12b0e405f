"""Run inside Blender: blender --background --python THIS -- FOLDER MODEL... writes each model in each form."""

import sys
from pathlib import Path

import bpy
import numpy

# Blender 3.4's glTF importer uses a name that NumPy 1.24 has dropped.
numpy.bool = bool

folder, *models = sys.argv[sys.argv.index("--") + 1 :]
for model in models:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = 30
    bpy.ops.import_scene.gltf(filepath=model)
    # The importer leaves the first clip playing, and the exporters would take its pose for the rest pose.
    for thing in bpy.data.objects:
        if thing.animation_data:
            thing.animation_data.action = None
            for track in thing.animation_data.nla_tracks:
                track.mute = True
        for bone in thing.pose.bones if thing.pose else []:
            bone.matrix_basis.identity()
    stem = f"{folder}/{Path(model).stem}.blender"
    bpy.ops.export_scene.fbx(filepath=f"{stem}.fbx", bake_anim_simplify_factor=0, bake_anim_use_nla_strips=False)
    bpy.ops.export_scene.gltf(filepath=f"{stem}.glb")
    bpy.ops.export_scene.gltf(filepath=f"{stem}.gltf", export_format="GLTF_SEPARATE")
    if not bpy.data.actions:
        bpy.ops.wm.obj_export(filepath=f"{stem}.obj")
