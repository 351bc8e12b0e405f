# A mistake gets one message, and the body goes on once it is put right.
extends "res://stage.gd"


func test_outside_the_tree():
	var node = FootholdBody3D.new()
	for i in 3:
		check(not node.move_and_slide() and node.save_snapshot().is_empty(), "nothing happens")
		node.apply_floor_snap()
	expect_log("in the tree")
	node.free()
	node = FootholdCharacter3D.new()
	node.move_for(DT)
	node.add_impulse(Vector3.UP)
	expect_log("in the tree")
	node.free()


func test_from_a_thread():
	var node = body()
	var thread = Thread.new()
	thread.start(node.move_and_slide)
	equal(thread.wait_to_finish(), false, "what it returns")
	expect_log("main thread")


func test_a_missing_or_flat_shape():
	ground()
	var node = FootholdBody3D.new()
	add_child(node)
	await walk(node, 10)
	expect_log("no collision shape")
	node = put(FootholdBody3D.new(), round_shape(SphereShape3D, 0.0001), Vector3.UP * 0.1)
	await walk(node, 3)
	expect_log("no collision shape")
	check("no collision shape" in node.get_foothold_warnings()[0], "the editor says so too")
	node.get_child(0).shape.radius = 0.5
	await walk(node, 20)
	near(node.position.y, 0.5, 0.003, "the height once it has a shape")


func test_numbers_that_are_not():
	ground()
	var node = body()
	await walk(node, 3)
	for bad in [NAN, INF, 1e30]:
		await walk(node, 3, Vector3(bad, 0, 0))
		expect_log("velocity")
		node.velocity = Vector3.ZERO
		await walk(node, 1)
	for bad in [NAN, 0, -1, 5]:
		node.move_and_slide_for(bad)
		expect_log("delta")
		node.move_and_slide_for(DT)
	node.step_height = NAN
	expect_log("step_height must be from 0")
	near(node.position, Vector3.ZERO, 0.002, "position")
	var other = character(Vector3(3, 0, 0))
	other.velocity.x = NAN
	await frames(3)
	expect_log("velocity")
	other.add_impulse(Vector3(NAN, 0, 0))
	expect_log("impulse")
	other.mover_up = Vector3.ZERO
	expect_log("mover_up")
	await frames(3)
	near(other.position, Vector3(3, 0, 0), 0.01, "the character")


func test_a_position_that_is_too_far():
	ground()
	var node = body()
	await walk(node, 3)
	node.position.x = 1e12
	for i in 3:
		step(node)
	expect_log("transform")
	node.position = Vector3(1, 0.2, 0)
	await walk(node, 20)
	near(node.position, Vector3(1, 0, 0), 0.002, "position")


func test_nodes_that_are_freed_while_in_use():
	var floor_body = ground()
	var node = body(Vector3(0, 0.05, 0))
	var other = character(Vector3(3, 0.2, 0))
	other.landed.connect(func(_speed): remove_child(other))
	var camera = FootholdCamera3D.new()
	var holder = Node.new()
	add_child(holder)
	holder.add_child(camera)
	camera.target = camera.get_path_to(other)
	await walk(node, 20, Vector3.ZERO, func(): node.velocity.y = -1)
	expect_log("nothing to follow")
	other.free()
	var hit = node.get_last_slide_collision()
	floor_body.free()
	equal(hit.get_collider(), null, "a collider that was freed")
	await walk(node, 20)
	check(node.position.y < -0.5, "it falls")


func test_gives_back_its_memory():
	var used = []
	for attempt in 4:
		var all = [ground(), wall(1), body(), character(Vector3(-2, 0, 0))]
		all[3].add_child(FootholdCamera3D.new())
		surface(all[0], {grip = 0.5})
		all[2].add_collision_exception_with(all[3])
		await walk(all[2], 30, Vector3(3, 0, 1))
		all[2].restore_snapshot(all[2].save_snapshot())
		all[2].get_foothold_warnings()
		for node in all:
			node.free()
		await frames(2)
		used.append(OS.get_static_memory_usage())
	near(used[3], used[2], 200, "the bytes in use")


func test_an_exception_that_godot_cannot_list():
	ground()
	var node = body()
	var side = wall(1)
	var gone = wall(-3)
	node.add_collision_exception_with(gone)
	gone.free()
	await walk(node, 5)
	check(logged.size() == 2 and "collision exception" in logged[1], "Godot's message and ours: %s" % [logged])
	logged.clear()
	node.add_collision_exception_with(side)
	await walk(node, 30, Vector3(4, 0, 0))
	near(node.position.x, 2, 0.01, "x with a later exception")


func test_move_and_slide_on_a_whole_character():
	ground()
	var node = character()
	await walk(node, 10, Vector3(1, 0, 0), func(): node.position.z += 0.1)
	expect_log("moves by itself")


# Anything may be done to the scene at any time. Nothing may be logged, and no body may end up under the floor.
func test_a_scene_that_changes_at_random():
	var chance = RandomNumberGenerator.new()
	chance.seed = 7
	var pick = func(list): return list[chance.randi() % list.size()]
	var spot = func(): return Vector3(chance.randf_range(-5, 5), chance.randf_range(0, 2), chance.randf_range(-5, 5))
	var shapes = [box_shape(Vector3.ONE), round_shape(), round_shape(CylinderShape3D), round_shape(SphereShape3D)]
	put(StaticBody3D.new(), WorldBoundaryShape3D.new(), Vector3.ZERO).collision_layer = 0xF
	var things = []
	var players = []
	var saved = {}
	var changes = [
		func(): things.append(put(pick.call([StaticBody3D, AnimatableBody3D, RigidBody3D]).new(), pick.call(shapes), spot.call())),
		func(): players.append(pick.call([body, body, character]).call(spot.call())),
		func(): things.pop_front().free(),
		func(): players.pop_front().free(),
		func(): pick.call(things + players).position = spot.call(),
		func(): pick.call(things + players).collision_layer = chance.randi() % 4,
		func(): pick.call(players).collision_mask = 1 + chance.randi() % 3,
		func(): pick.call(things).get_child(0).disabled = chance.randf() < 0.5,
		func(): pick.call(things).get_child(0).shape = pick.call(shapes),
		func(): give(pick.call(things), pick.call(shapes), Vector3.UP),
		func(): shapes[0].size = Vector3.ONE * chance.randf_range(0.2, 2),
		func(): surface(pick.call(things), {one_way = chance.randf() < 0.5}),
		func(): pick.call(players).reparent(self),
		func(): saved.merge({players[0]: players[0].save_snapshot()}, true),
		func(): return players[0] in saved and players[0].restore_snapshot(saved[players[0]]),
	]
	for tick in 1500:
		while things.size() < 6 or players.size() < 6:
			changes[int(players.size() < 6)].call()
		pick.call(changes).call()
		for node in players:
			var pace = Vector3(sin(tick * 0.02 + node.get_index()), 0, cos(tick * 0.03))
			if node is FootholdCharacter3D:
				node.input_move = pace
			elif chance.randf() < 0.9:
				step(node, pace * 4)
			check(node.position.y > -0.05, "%s is at %s in tick %d" % [node, node.position, tick])
		await frames()
