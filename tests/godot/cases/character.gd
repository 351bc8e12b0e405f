# FootholdCharacter3D, with surfaces and the camera.
extends "res://stage.gd"

var heard = []


func listen(node):
	for each in ClassDB.class_get_signal_list("FootholdCharacter3D", true):
		node.connect(each.name, func(...values): heard.append([each.name] + values))


func was_heard(title):
	return heard.filter(func(row): return row[0] == title)


func volume(kind, at, size):
	var area = put(Area3D.new(), box_shape(size), at)
	surface(area, {volume = kind})
	return area


func test_shows_each_setting_with_its_group_range_and_unit():
	var shown = {}
	var group = ""
	for property in ClassDB.class_get_property_list("FootholdCharacter3D", true):
		group = property.name if property.usage & PROPERTY_USAGE_GROUP else group
		check(property.name not in shown, "%s comes once" % property.name)
		shown[property.name] = [group, property.hint_string]
	equal(shown.walk_speed, ["Walk", "0,10000,0.001,hide_control,suffix:m/s"], "walk_speed")
	equal(shown.mover_max_slope, ["Mover", "0,90,0.001,radians_as_degrees"], "mover_max_slope")
	check("parkour_mantle_height" in shown and "input_move" in shown, "the other groups")
	var node = character()
	node.jump_air_jumps = 2
	node.action_jump = &"ui_select"
	var scene = PackedScene.new()
	scene.pack(node)
	var copy = scene.instantiate()
	equal([copy.jump_air_jumps, copy.action_jump, copy.walk_speed], [2, &"ui_select", node.walk_speed], "a saved copy")
	near(node.walk_speed, 3.756, 1e-5, "the default speed")
	copy.free()


func test_walks_by_actions_relative_to_the_camera():
	ground()
	var node = character()
	node.use_actions = true
	var camera = Camera3D.new()
	camera.rotation = Vector3(-PI / 2, -PI / 2, 0)
	add_child(camera)
	Input.action_press("ui_up")
	await frames(90)
	Input.action_release("ui_up")
	near(node.velocity, Vector3(3.756, 0, 0), 0.01, "velocity")
	near(node.get_horizontal_speed(), 3.756, 0.01, "speed")
	near(node.basis.z, Vector3.RIGHT, 0.001, "its front")
	equal(node.get_animation(), &"run", "clip")
	node.action_jump = &"no_such_action"
	await frames(3)
	expect_log("no_such_action")


func test_jumps_and_tells_of_it():
	ground()
	stairs()
	var node = character()
	await frames(5)
	listen(node)
	node.input_jump = true
	await frames(25)
	near(node.position.y, 2.5, 0.03, "the top of the jump")
	check(not node.is_on_floor(), "it is in the air")
	await frames(40)
	equal([was_heard("jumped").size(), was_heard("left_ground").size()], [1, 1], "jumps")
	near(was_heard("landed")[0][1], 12, 0.2, "the impact speed")
	equal(was_heard("animation_changed")[0][1], &"jump", "the first clip")
	node.input_move = Vector3.RIGHT
	await frames(120)
	equal(was_heard("stepped").size(), 6, "steps")
	equal(node.get_last_slide_collision().get_collider(), get_child(6), "its floor")


func test_takes_what_a_script_sets():
	ground()
	var node = character()
	node.rotation.y = 1
	node.front = 1
	await frames(5)
	near(node.get_facing(), -node.basis.z, 0.001, "facing")
	near(node.rotation.y, 1, 0.001, "its yaw")
	node.position.x = 10
	node.velocity.y = 6
	await frames(12)
	near(node.position, Vector3(10, 0.625, 0), 0.02, "position")
	await frames(30)
	node.add_impulse(Vector3(5, 0, 0))
	await frames(60)
	near(node.position.x, 11, 0.05, "x after a knock")
	node.floor_max_angle = 0.5
	await frames()
	near(node.mover_max_slope, 0.5, 1e-6, "the slope limit")


func test_crouches_its_own_shape_or_fits_a_given_one():
	ground()
	var node = character()
	var ray = PhysicsRayQueryParameters3D.create(Vector3(0, 5, 0), Vector3.ZERO)
	for row in [[false, 1.8], [true, 0.99]]:
		node.input_crouch = row[0]
		await frames(5)
		equal(node.is_crouched(), row[0], "crouched")
		near(get_world_3d().direct_space_state.intersect_ray(ray).position.y, row[1], 0.02, "its top")
	node.input_crouch = false
	node.position.y = 2
	give(node, round_shape(CapsuleShape3D, 0.5, 2))
	await frames(40)
	near(node.position.y, 1, 0.003, "its height with a centred shape")
	equal(node.get_shape_owners().size(), 1, "shapes")


func test_respawns():
	var node = character(Vector3(1, 2, 3))
	node.respawn_enabled = true
	node.respawn_kill_height = -3
	await frames()
	node.set_respawn_point(Vector3(7, 0, 0))
	await node.respawned
	await frames()
	near(node.position, Vector3(7, 0, 0), 0.01, "position")


func test_swims_and_climbs():
	ground()
	var water = volume(2, Vector3(0, 2, 0), Vector3(6, 4, 6))
	var node = character()
	listen(node)
	await frames(200)
	equal(was_heard("locomotion_changed"), [["locomotion_changed", &"swimming"]], "changes")
	check(node.position.y > 2, "it floats up")
	water.free()
	block(Vector3(0, 1.5, -3), Vector3(4, 3, 4))
	volume(1, Vector3(0, 1.5, -0.9), Vector3(1, 3, 0.2))
	await frames(60)
	node.input_move = Vector3.FORWARD
	await frames(50)
	equal(node.get_locomotion(), &"climbing", "locomotion")
	await frames(85)
	near(node.position.y, 3, 0.02, "the height at the top")


func test_obeys_surfaces_as_they_change():
	var settings = surface(ground(), {grip = 0.1, material = 7})
	var node = character()
	await frames(3)
	node.input_move = Vector3.RIGHT
	await frames(30)
	near(node.velocity.x, 3.756 * (1 - exp(-0.5 / 1.28)), 0.05, "the speed on ice")
	equal(node.get_floor_material(), 7, "material")
	listen(node)
	settings.launch = Vector3(0, 9, 0)
	await frames(4)
	equal(was_heard("launched").size(), 1, "launches")
	check("Area3D" in surface(get_child(0), {volume = 2}).get_foothold_warnings()[0], "a warning")


func test_drives_a_player_and_a_tree():
	ground()
	var player = AnimationPlayer.new()
	var library = AnimationLibrary.new()
	var machine = AnimationNodeStateMachine.new()
	for clip in ["idle", "run"]:
		library.add_animation(clip, Animation.new())
		var state = AnimationNodeAnimation.new()
		state.animation = clip
		machine.add_node(clip, state)
	player.add_animation_library("", library)
	var tree = AnimationTree.new()
	tree.add_animation_library("", library)
	tree.tree_root = machine
	for animator in [player, tree]:
		add_child(animator)
		var node = character(Vector3(0, 0, animator.get_index()))
		node.animator = node.get_path_to(animator)
		node.input_move = Vector3.RIGHT
	await frames(100)
	equal(player.current_animation, &"run", "the player's clip")
	equal(tree.get("parameters/playback").get_current_node(), &"run", "the tree's state")


func test_the_camera_follows_and_keeps_out_of_walls():
	ground()
	var node = character()
	var camera = FootholdCamera3D.new()
	node.add_child(camera)
	node.input_move = Vector3.RIGHT
	await frames(30)
	node.input_move = Vector3.ZERO
	await frames(90)
	var pivot = node.position + Vector3.UP * camera.height
	near(camera.global_position - camera.global_basis.z * 6, pivot, 0.02, "what it looks at")
	check(camera.global_position.z > 5, "it is behind, as it was placed")
	block(Vector3(0, 2, 3), Vector3(20, 8, 1))
	await frames(3)
	near(camera.global_position.z, 2.3, 0.02, "z before a wall")
	camera.turn(PI / 2, 0)
	await frames(120)
	check(camera.global_position.x > node.position.x + 5, "it has turned left")
	var motion = InputEventMouseMotion.new()
	motion.button_mask = MOUSE_BUTTON_MASK_RIGHT
	motion.screen_relative = Vector2(-PI / 2 / camera.turn_per_pixel, 0)
	get_viewport().push_input(motion)
	await frames(3)
	check(camera.global_position.z < -5, "the mouse turns it")


# The scene that the manual has a newcomer make.
func test_needs_no_script_or_setting():
	for row in [[Vector3(20, 1, 20), Vector3(0, -0.5, 0)], [Vector3(4, 0.3, 4), Vector3(0, 0.15, -5)]]:
		var box = CSGBox3D.new()
		box.use_collision = true
		box.size = row[0]
		box.position = row[1]
		add_child(box)
	var node = FootholdCharacter3D.new()
	node.add_child(FootholdCamera3D.new())
	add_child(node)
	Input.action_press("ui_up")
	await frames(90)
	Input.action_release("ui_up")
	near(node.position, Vector3(0, 0.3, -5.1), 0.1, "position")


func test_pushes_a_crate():
	ground()
	var crate = block(Vector3(2, 0.5, 0), Vector3.ONE, RigidBody3D)
	crate.mass = 20
	crate.lock_rotation = true
	character().input_move = Vector3.RIGHT
	await frames(120)
	check(crate.position.x > 3.5, "the crate is at %s" % crate.position.x)
