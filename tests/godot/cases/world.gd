# The world is found with nothing marked, and followed as it changes.
extends "res://stage.gd"


func square(height, half = 3.0):
	var corners = [Vector3(-half, height, -half), Vector3(half, height, -half), Vector3(half, height, half)]
	return PackedVector3Array(corners + [corners[0], corners[2], Vector3(-half, height, half)])


func mesh_shape(faces):
	var shape = ConcavePolygonShape3D.new()
	shape.set_faces(faces)
	return shape


func rest_height(at = Vector3.ZERO, parent = self):
	var node = body(at + Vector3(0, 5, 0), FootholdBody3D, parent)
	await walk(node, 60)
	var height = node.position.y if node.is_on_floor() else -INF
	node.free()
	return height


func is_blocked(node):
	node.position = Vector3.ZERO
	await walk(node, 40, Vector3(4, 0, 0))
	return node.position.x < 1


func test_stands_on_every_shape_at_any_scale():
	var hull = ConvexPolygonShape3D.new()
	hull.points = square(1) + square(0)
	var heights = HeightMapShape3D.new()
	heights.map_width = 4
	heights.map_depth = 5
	heights.map_data = range(20).map(func(_i): return 1.0)
	var boundary = WorldBoundaryShape3D.new()
	boundary.plane = Plane(Vector3.UP, 1)
	for shape in [
		box_shape(Vector3(2, 2, 2)), round_shape(SphereShape3D, 1), round_shape(CapsuleShape3D, 0.5, 2),
		round_shape(CylinderShape3D, 1, 2), hull, mesh_shape(square(1)), heights, boundary,
	]:
		for size in [1, 2.5]:
			var node = put(StaticBody3D.new(), shape, Vector3.ZERO)
			node.scale = Vector3.ONE * size
			near(await rest_height(), size, 0.005, "the height on %s at %s" % [shape, size])
			node.free()


func test_stands_on_stretched_and_mirrored_shapes():
	var node = block(Vector3.ZERO, Vector3.ONE)
	node.scale = Vector3(6, 3, 1)
	near(await rest_height(Vector3(2.5, 0, 0)), 1.5, 0.003, "the height on a stretched box")
	node.scale = Vector3(-6, -2, -1)
	near(await rest_height(Vector3(2.5, 0, 0)), 1, 0.003, "the height on a mirrored box")


func test_cuts_height_maps_as_godot_does():
	var shape = HeightMapShape3D.new()
	shape.map_width = 3
	shape.map_depth = 4
	shape.map_data = [0, 0.3, 0, 0.1, 0, 0.2, 0.4, 0.1, 0, 0, 0.3, 0.2]
	put(StaticBody3D.new(), shape, Vector3.ZERO).scale = Vector3.ONE * 4
	for at in [Vector3(-1, 0, -3), Vector3(3, 0, 1), Vector3(-3, 0, 3)]:
		var both = [body(at + Vector3.UP * 2, CharacterBody3D), body(at + Vector3.UP * 2)]
		await walk(both, 40)
		near(both[1].position.y, both[0].position.y, 0.03, "the height at %s" % at)


func test_stands_on_csg_and_follows_its_edits():
	var csg = CSGBox3D.new()
	csg.size = Vector3(4, 2, 4)
	csg.use_collision = true
	add_child(csg)
	var node = body(Vector3(0, 2, 0))
	await walk(node, 40)
	near(node.position.y, 1, 0.003, "height")
	csg.size.y = 1
	await walk(node, 40, Vector3(0.1, 0, 0))
	near(node.position.y, 0.5, 0.003, "the height after an edit")


func test_walks_on_a_grid_map_as_it_is_edited():
	var map = GridMap.new()
	map.mesh_library = MeshLibrary.new()
	map.mesh_library.create_item(0)
	map.mesh_library.set_item_shapes(0, [box_shape(Vector3(2, 2, 2)), Transform3D.IDENTITY])
	for x in 16:
		for z in 8:
			map.set_cell_item(Vector3i(x, 0, z), 0)
			map.set_cell_item(Vector3i(x, 7, z), 0)
	add_child(map)
	var node = body(Vector3(1, 2.1, 1))
	await walk(node, 10)
	for i in 100:
		map.set_cell_item(Vector3i(i % 16, 0, 5), i % 3 - 1 if i % 3 < 2 else 0)
		await walk(node, 1, Vector3(12, 0, 0))
		check(node.is_on_floor_only(), "only on the floor in tick %d" % i)
	near(node.position, Vector3(21, 2, 1), 0.01, "position")
	map.set_cell_item(Vector3i(10, 0, 0), -1)
	await walk(node, 30)
	check(node.position.y < 1, "it falls through a cell that was erased")


func test_follows_bodies_of_the_server():
	ground()
	var node = body()
	var shape = PhysicsServer3D.box_shape_create()
	PhysicsServer3D.shape_set_data(shape, Vector3(0.5, 2, 2))
	var rid = PhysicsServer3D.body_create()
	PhysicsServer3D.body_set_mode(rid, PhysicsServer3D.BODY_MODE_STATIC)
	PhysicsServer3D.body_add_shape(rid, shape, Transform3D(Basis.IDENTITY, Vector3(1.5, 0, 0)))
	PhysicsServer3D.body_set_space(rid, get_world_3d().space)
	check(await is_blocked(node), "it blocks")
	equal(node.get_last_slide_collision().get_collider_rid(), rid, "the RID")
	PhysicsServer3D.body_set_shape_disabled(rid, 0, true)
	check(not await is_blocked(node), "a disabled shape does not")
	PhysicsServer3D.body_set_shape_disabled(rid, 0, false)
	check(await is_blocked(node), "enabled again it does")
	PhysicsServer3D.shape_set_data(shape, Vector3(0.5, 0.1, 2))
	check(not await is_blocked(node), "made low it does not")
	PhysicsServer3D.shape_set_data(shape, Vector3(0.5, 2, 2))
	check(await is_blocked(node), "made tall it does")
	PhysicsServer3D.free_rid(rid)
	PhysicsServer3D.free_rid(shape)
	check(not await is_blocked(node), "freed it does not")


func test_follows_each_change_to_a_node():
	ground()
	var node = body()
	var side = wall(1)
	var holder = side.get_child(0)
	for row in [
		[side, "position", Vector3(1.5, 2, 100)],
		[side, "collision_layer", 4],
		[side, "process_mode", PROCESS_MODE_DISABLED],
		[holder, "disabled", true],
		[holder, "position", Vector3(0, 10, 0)],
		[holder, "shape", box_shape(Vector3.ONE * 0.1)],
		[holder.shape, "size", Vector3.ONE * 0.1],
		[node, "collision_mask", 4],
	]:
		get_child(0).collision_layer = 5
		check(await is_blocked(node), "it blocks before %s" % row[1])
		var before = row[0].get(row[1])
		row[0].set(row[1], row[2])
		check(not await is_blocked(node), "it is out of the way after %s" % row[1])
		row[0].set(row[1], before)
	remove_child(side)
	check(not await is_blocked(node), "it is out of the way out of the tree")
	add_child(side)
	check(await is_blocked(node), "it blocks when it is back")
	side.free()
	check(step(node, Vector3(4, 0, 0)) == false and node.position.x > 0.65, "it is gone as soon as it is freed")


func test_sees_a_change_between_two_moves_of_one_frame():
	ground()
	var node = body()
	await walk(node, 5)
	step(node)
	var side = wall(0.5)
	step(node, Vector3(30, 0, 0))
	near(node.position.x, 0.1, 0.003, "x at a new wall")
	side.free()
	step(node, Vector3(30, 0, 0))
	near(node.position.x, 0.6, 0.003, "x once it is freed")


func test_falls_when_a_mesh_is_edited_under_it():
	var shape = mesh_shape(square(1))
	put(StaticBody3D.new(), shape, Vector3.ZERO)
	var node = body(Vector3(0, 1.1, 0))
	await walk(node, 20)
	shape.set_faces(square(-1))
	await walk(node, 40)
	near(node.position.y, -1, 0.003, "height")


func test_obeys_exceptions_from_either_side():
	ground()
	var node = body()
	var other = body(Vector3(0, 0, 3))
	var side = wall(1)
	for pair in [[node, side], [side, node]]:
		pair[0].add_collision_exception_with(pair[1])
		other.position.x = 0
		await walk([node, other], 40, Vector3(4, 0, 0))
		check(node.position.x > 2 and other.position.x < 1, "only the one passes")
		pair[0].remove_collision_exception_with(pair[1])
		check(await is_blocked(node), "it blocks again")
	node.add_collision_exception_with(side)
	await walk(node, 2)
	side.free()
	await walk(node, 5)


func test_meets_characters_of_both_kinds_as_layers_say():
	ground()
	for type in [CharacterBody3D, FootholdBody3D]:
		for masks in [[3, 3], [3, 1], [1, 3], [1, 1], [3, 3, "excepted"]]:
			var node = body()
			var other = body(Vector3(1.5, 0, 0), type)
			node.collision_mask = masks[0]
			other.collision_mask = masks[1]
			if masks.size() > 2:
				other.add_collision_exception_with(node)
			for i in 30:
				step(other)
				await walk(node, 1, Vector3(4, 0, 0))
			var blocks = masks[0] == 3 and masks.size() == 2
			near(node.position.x, 0.7 if blocks else 2.0, 0.03, "x with masks %s and %s" % [masks, other.get_class()])
			if blocks:
				equal(node.get_last_slide_collision().get_collider(), other, "the collider")
			node.free()
			other.free()


func test_needs_no_layer_of_its_own():
	ground()
	var node = body(Vector3.UP)
	node.collision_layer = 0
	await walk(node, 40)
	check(node.is_on_floor(), "it stands")


func test_keeps_worlds_apart():
	ground()
	var viewport = SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	put(StaticBody3D.new(), box_shape(Vector3(4, 4, 4)), Vector3.ZERO, viewport)
	var both = [body(Vector3.UP * 3), body(Vector3.UP * 3, FootholdBody3D, viewport)]
	await walk(both, 60)
	near(both[0].position.y, 0, 0.003, "the height in the main world")
	near(both[1].position.y, 2, 0.003, "the height in the viewport's")
	both[0].reparent(viewport)
	both[0].position.y = 3
	await walk(both, 60)
	near(both[0].position.y, 2, 0.003, "the height after changing worlds")


func test_goes_on_after_the_scene_changes():
	for height in [1, 2]:
		var level = Node3D.new()
		put(StaticBody3D.new(), mesh_shape(square(height)), Vector3.ZERO, level)
		get_tree().change_scene_to_node(level)
		await frames(2)
		var node = body(Vector3.UP * 3, FootholdBody3D, level)
		await walk(node, 40)
		near(node.position.y, height, 0.003, "height")
	get_tree().unload_current_scene()


func test_a_crowd_finds_one_sided_floors_and_new_walls():
	var crowd = []
	for storey in 4:
		put(StaticBody3D.new(), mesh_shape(square(storey * 3, 20)), Vector3.ZERO)
		for i in 20:
			crowd.append(body(Vector3(0, storey * 3 + 0.5, i - 10)))
	await walk(crowd, 40, Vector3(1, 0, 0))
	block(Vector3(1.15, 5, 0), Vector3(0.02, 20, 40))
	await walk(crowd, 20, Vector3(20, 0, 0))
	for i in crowd.size():
		near(crowd[i].position, Vector3(0.74, floori(i / 20.0) * 3, i % 20 - 10), 0.005, "body %d" % i)


func test_crosses_many_bodies_and_comes_back():
	var shape = box_shape(Vector3.ONE)
	for x in 60:
		for z in 9:
			put(StaticBody3D.new(), shape, Vector3(x, -0.5, z - 4))
	var node = body()
	await walk(node, 5)
	for pace in [20, -20]:
		for i in 170:
			await walk(node, 1, Vector3(pace, 0, 0))
			check(node.is_on_floor_only(), "only on the floor at %s" % node.position)
	near(node.position, Vector3.ZERO, 0.01, "position")


func test_follows_one_body_of_a_thousand_shapes():
	var chunk = StaticBody3D.new()
	for i in 1000:
		give(chunk, box_shape(Vector3.ONE), Vector3(i % 10, -0.5 - floori(i / 100.0), floori(i / 10.0) % 10))
	add_child(chunk)
	var node = body(Vector3(3, 0, 3))
	await walk(node, 5)
	chunk.get_child(33).disabled = true
	await walk(node, 30)
	near(node.position.y, -1, 0.003, "the height once a shape is disabled")
	chunk.get_child(133).free()
	give(chunk, box_shape(Vector3.ONE), Vector3(0, 9, 0))
	await walk(node, 30)
	near(node.position.y, -2, 0.003, "the height once one is swapped for another")


func test_stands_on_a_terrain_of_the_server_with_holes():
	var heights = PackedFloat32Array(range(64).map(func(i): return NAN if i in [1, 8, 9, 54] else 1.0))
	var shape = PhysicsServer3D.heightmap_shape_create()
	PhysicsServer3D.shape_set_data(shape, {width = 8, depth = 8, heights = heights, min_height = 0.0, max_height = 2.0})
	var rid = PhysicsServer3D.body_create()
	PhysicsServer3D.body_set_mode(rid, PhysicsServer3D.BODY_MODE_STATIC)
	PhysicsServer3D.body_add_shape(rid, shape)
	PhysicsServer3D.body_attach_object_instance_id(rid, get_instance_id())
	PhysicsServer3D.body_set_space(rid, get_world_3d().space)
	near(await rest_height(), 1, 0.003, "height")
	equal(await rest_height(Vector3(2.5, 0, 2.5)), -INF, "the height over a hole")
	PhysicsServer3D.free_rid(rid)
	PhysicsServer3D.free_rid(shape)


func test_stands_on_a_skewed_box():
	var node = block(Vector3.ZERO, Vector3(2, 2, 2))
	node.get_child(0).rotation.z = PI / 4
	node.scale = Vector3(8, 1, 1)
	var face = 1 / sqrt(1 + 1 / 64.0)
	near(await rest_height(Vector3(4, 0, 0)), sqrt(2) - 0.5 + 0.4 / face - 0.4, 0.005, "height")
	# Jolt cannot skew a shape, and says so.
	logged.assign(logged.filter(func(line): return "Foothold" in line))


func test_reports_landing_on_a_character_that_collides_with_it():
	ground()
	var both = [body(), body(Vector3(0.1, 3, 0))]
	for node in both:
		node.collision_mask = 3
	while not both[1].get_slide_collision_count():
		await walk(both, 1)
	var hit = both[1].get_last_slide_collision()
	equal(hit.get_collider(), both[0], "the collider")
	check(hit.get_normal().y > 0.9, "the normal is %s" % hit.get_normal())
	near(both[1].position.y, 1.8, 0.15, "height")


func test_stands_on_a_wide_body_that_no_script_slides():
	var raft = block(Vector3(0, -0.1, 0), Vector3(6, 0.2, 6), FootholdBody3D)
	raft.collision_mask = 3
	var node = body(Vector3(2, 0, 0))
	for i in 20:
		await walk(node, 1)
		near(node.position.y, 0, 0.003, "the height in tick %d" % i)
