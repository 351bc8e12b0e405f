# What FootholdBody3D adds, and how its own node is followed.
extends "res://stage.gd"


func test_climbs_stairs_and_smooths_them():
	ground()
	stairs()
	var node = body()
	var flat = body()
	flat.step_height = 0
	await walk([node, flat], 5)
	var roughest = 0.0
	var roughest_seen = 0.0
	for i in 90:
		var before = [node.position.y, node.position.y + node.get_step_smoothing_offset().y]
		await walk([node, flat], 1, Vector3(4, 0, 0))
		check(node.is_on_floor_only(), "only on the floor in tick %d" % i)
		roughest = maxf(roughest, node.position.y - before[0])
		roughest_seen = maxf(roughest_seen, node.position.y + node.get_step_smoothing_offset().y - before[1])
	near(node.position, Vector3(6, 1.2, 0), 0.05, "position")
	check(roughest_seen < 0.05 and roughest > 0.07, "the offset leaves a jolt of %s of %s" % [roughest_seen, roughest])
	check(flat.position.y < 0.05, "with no step height it stays down")
	for i in 90:
		await walk(node, 1, Vector3(-4, 0, 0))
		check(node.is_on_floor(), "on the floor on the way down")
	await walk(node, 60)
	equal(node.get_step_smoothing_offset(), Vector3.ZERO, "the offset at rest")


func test_climbs_stairs_while_a_script_turns_and_pins_it():
	ground()
	stairs()
	var node = body()
	node.get_child(0).position.x = 0.05
	var meddle = func():
		node.rotate_y(0.1)
		node.position.z = 0
	await walk(node, 150, Vector3(2, 0, 0.3), meddle)
	near(node.position.y, 1.2, 0.01, "height")


func test_takes_its_body_from_any_shape_at_any_offset():
	ground()
	wall(3)
	var hull = ConvexPolygonShape3D.new()
	hull.points = BoxMesh.new().get_faces()
	for row in [
		[round_shape(SphereShape3D, 0.5), 0.5, true],
		[round_shape(CylinderShape3D, 0.5, 2), 1.0, true],
		[round_shape(CapsuleShape3D, 0.5, 3), 1.5, true],
		[box_shape(Vector3(1, 2, 1)), 1.0, false],
		[hull, 0.5, false],
	]:
		for size in [1, 2]:
			var node = FootholdBody3D.new()
			node.collision_layer = 2
			node.position.y = 4
			node.scale = Vector3.ONE * size
			give(node, row[0], Vector3(0.25, -0.3, 0))
			add_child(node)
			await walk(node, 50)
			await walk(node, 30, Vector3(8, 0, 0))
			near(node.position, Vector3(3 - 0.75 * size, (row[1] + 0.3) * size, 0), 0.005, "%s at %d" % [row[0], size])
			equal(node.get_foothold_warnings().is_empty(), row[2], "whether %s has no warning" % row[0])


func test_stands_flat_on_a_cylinder():
	block(Vector3(-2, -0.5, 0), Vector3(4, 1, 4))
	var node = put(FootholdBody3D.new(), round_shape(CylinderShape3D, 0.5, 2), Vector3(-0.5, 1.01, 0))
	await walk(node, 48, Vector3(1, 0, 0))
	await walk(node, 30)
	near(node.position, Vector3(0.3, 1, 0), 0.01, "position")


func test_follows_its_shape_as_a_script_crouches():
	ground()
	block(Vector3(3, 1.7, 0), Vector3(2, 1, 4))
	var node = body()
	var holder = node.get_child(0)
	await walk(node, 40, Vector3(3, 0, 0))
	check(node.position.x < 1.8, "it is too tall")
	holder.shape.height = 1
	holder.position.y = 0.5
	await walk(node, 70, Vector3(3, 0, 0))
	check(node.position.x > 5 and node.is_on_floor(), "crouched, it gets under")
	holder.disabled = true
	give(node, round_shape(), Vector3(0, 0.9, 0))
	await walk(node, 60, Vector3(-3, 0, 0))
	check(node.position.x > 4.2, "with its other shape it is too tall again")
	node.get_child(1).disabled = true
	await walk(node, 30)
	check(node.position.y < -1 and not node.is_on_floor(), "with no shape it falls through")


func test_teleports():
	ground()
	wall(1)
	block(Vector3(500, 9.5, 0), Vector3(4, 1, 4))
	var node = body()
	await walk(node, 5)
	node.position.x = 3
	await walk(node, 2)
	near(node.position, Vector3(3, 0, 0), 0.002, "beyond the wall")
	node.global_position = Vector3(500, 10.05, 0)
	step(node)
	check(node.is_on_floor(), "it snaps to a floor that it had never seen")
	near(node.position, Vector3(500, 10, 0), 0.002, "far away")


func test_works_under_a_turned_parent_and_after_reparenting():
	ground()
	var parent = Node3D.new()
	parent.transform = Transform3D(Basis(Vector3.UP, 0.7), Vector3(5, 1, 2))
	add_child(parent)
	var node = body(Vector3.ZERO, FootholdBody3D, parent)
	await walk(node, 60, Vector3(2, 0, 0))
	node.reparent(self)
	await walk(node, 60, Vector3(2, 0, 0))
	near(node.global_position, Vector3(9, 0, 2), 0.005, "position")


func test_stays_where_it_is_left_and_blocks_there():
	var platform = block(Vector3(0, -0.5, 0), Vector3(80, 1, 80), AnimatableBody3D)
	var left = body(Vector3(2, 0, 0))
	var node = body()
	for each in [left, node]:
		each.collision_mask = 3
	await walk([left, node], 5)
	await walk(node, 60, Vector3(3, 0, -1), func(): platform.position.z += DT)
	near(left.position, Vector3(2, 0, 0), 0.002, "the one that is not moved")
	check(node.position.distance_to(left.position) > 0.78, "it blocks")
	await walk([left, node], 1)
	near(left.position, Vector3(2, 0, 0), 0.03, "where it goes on from")


func test_is_seen_by_areas_rays_and_rigid_bodies():
	ground()
	var area = put(Area3D.new(), box_shape(Vector3.ONE), Vector3(2, 0.5, 0))
	area.collision_mask = 2
	var node = body()
	await walk(node, 40, Vector3(3, 0, 0))
	equal(area.get_overlapping_bodies(), [node] as Array[Node3D], "in the area")
	var ray = PhysicsRayQueryParameters3D.create(Vector3(2, 5, 0), Vector3(2, 0, 0))
	equal(get_world_3d().direct_space_state.intersect_ray(ray).collider, node, "hit by the ray")
	var plate = block(Vector3(2, 2.2, 0), Vector3(1, 0.2, 1), RigidBody3D)
	plate.collision_mask = 3
	plate.lock_rotation = true
	await walk(node, 40)
	near(plate.position.y, 1.9, 0.05, "a plate on its head")
	near(node.position, Vector3(2, 0, 0), 0.01, "it is not pushed by the plate")


func test_pushes_rigid_bodies_only_when_told():
	ground()
	var crate = block(Vector3(2, 0.5, 0), Vector3.ONE, RigidBody3D)
	crate.mass = 10
	crate.lock_rotation = true
	var node = body()
	await walk(node, 60, Vector3(2, 0, 0))
	near(crate.position.x, 2, 0.01, "the crate")
	equal(node.get_last_slide_collision().get_collider(), crate, "what blocks it")
	node.rigid_push_force = 500
	await walk(node, 90, Vector3(2, 0, 0))
	check(crate.position.x > 3.5 and crate.position.x < 5.2, "the crate is pushed to %s" % crate.position.x)
	near(crate.position.x - node.position.x, 0.9, 0.1, "the distance between them")


func test_is_drawn_between_ticks():
	get_tree().physics_interpolation = true
	ground()
	var node = body()
	node.get_global_transform_interpolated()
	await walk(node, 20, Vector3(6, 0, 0))
	step(node, Vector3(6, 0, 0))
	await get_tree().process_frame
	var lag = node.position.x - node.get_global_transform_interpolated().origin.x
	near(lag, 6 * DT * (1 - Engine.get_physics_interpolation_fraction()), 0.001, "how far behind it is drawn")
	get_tree().physics_interpolation = false


func test_obeys_one_way_floors_and_launch_pads():
	surface(ground(), {launch = Vector3(0, 10, 0)})
	surface(block(Vector3(0, 2, 0), Vector3(4, 0.2, 4)), {one_way = true})
	var node = body(Vector3(0, 0.05, 0))
	await walk(node, 90)
	near(node.position.y, 2.1, 0.005, "height")


func test_warns_of_what_it_cannot_honour():
	ground()
	for row in [["floor_block_on_wall", false], ["platform_wall_layers", 1], ["max_slides", 1]]:
		var node = body()
		node.set(row[0], row[1])
		check(row[0] in node.get_foothold_warnings()[0], "a warning about " + row[0])
		await walk(node, 3)
		expect_log(row[0])


func test_climbs_stairs_through_a_variable_of_the_base_type():
	ground()
	stairs()
	var typed: Array[CharacterBody3D] = [body(Vector3(0, 0.08, 0)), body(Vector3(0, 0.08, 0), CharacterBody3D)]
	for node in typed:
		node.apply_floor_snap()
		check(node.is_on_floor(), "it snaps")
	for i in 90:
		for node in typed:
			node.velocity = Vector3(4, -1, 0)
			check(node.move_and_slide() or i > 10, "it collides with the floor")
		await frames()
	near(typed[0].position, Vector3(6, 1.2, 0), 0.05, "position")
	check(typed[1].position.y < 0.1 and typed[1].is_on_wall(), "a CharacterBody3D is left as it was")


func test_a_small_body_climbs_only_small_steps():
	ground()
	block(Vector3(2, 0.15, 0), Vector3(2, 0.3, 2))
	var node = put(FootholdBody3D.new(), round_shape(SphereShape3D, 0.1), Vector3(0, 0.1, 0))
	await walk(node, 60, Vector3(2, 0, 0))
	near(node.position, Vector3(0.9, 0.1, 0), 0.003, "position")


func test_keeps_its_feet_down_while_it_leans():
	ground()
	var node = body()
	await walk(node, 3)
	for i in 120:
		node.look_at(Vector3(9, 4, 3))
		await walk(node, 1, Vector3(2, 0, 0))
		check(node.is_on_floor(), "on the floor in tick %d" % i)
	near(node.position, Vector3(4, 0, 0), 0.003, "position")


func test_walks_round_a_planet():
	put(StaticBody3D.new(), round_shape(SphereShape3D, 5), Vector3.ZERO)
	var node = put(FootholdBody3D.new(), round_shape(), Vector3(0, 5.9, 0))
	for i in 400:
		node.up_direction = node.position.normalized()
		node.basis = Basis(Vector3.BACK, -atan2(node.position.x, node.position.y))
		node.velocity = node.basis * Vector3(5, -0.2, 0)
		node.move_and_slide()
		check(node.is_on_floor_only(), "only on the floor in tick %d" % i)
		near(node.position.length(), 5.9, 0.02, "its distance from the centre")
		await frames()
	near(fposmod(atan2(node.position.x, node.position.y), TAU), 400 * DT * 5 / 5.4, 0.1, "the angle")


func test_carries_a_body_that_it_has_an_exception_for():
	var deck = block(Vector3(0, -0.5, 0), Vector3(40, 1, 40), AnimatableBody3D)
	var node = body()
	var held = put(AnimatableBody3D.new(), box_shape(Vector3.ONE), Vector3(-0.2, 1, 0), node)
	held.sync_to_physics = false
	node.add_collision_exception_with(held)
	await walk(node, 5)
	await walk(node, 60, Vector3(3, 0, 0), func(): deck.position.z += DT)
	near(node.position, Vector3(3, 0, 1), 0.03, "position")


func test_lies_along_its_shape_when_it_floats():
	wall(3)
	var node = FootholdBody3D.new()
	node.motion_mode = CharacterBody3D.MOTION_MODE_FLOATING
	node.position.y = 2
	give(node, round_shape(CapsuleShape3D, 0.5, 4)).rotation.x = PI / 2
	add_child(node)
	for row in [[0, 2.5], [PI / 2, 1.0]]:
		node.position.x = 0
		for i in 60:
			node.rotation.y = move_toward(node.rotation.y, row[0], 0.1)
			node.velocity = Vector3(4, 0, 0)
			node.move_and_slide()
			await frames()
		near(node.position, Vector3(row[1], 2, 0), 0.005, "position")
