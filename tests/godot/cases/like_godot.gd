# One script moves a CharacterBody3D and a FootholdBody3D, and each answer must be the same.
extends "res://stage.gd"


func twins(at = Vector3(0, 0.05, 0), settings = {}):
	var both = [body(at, CharacterBody3D), body(at)]
	for node in both:
		for key in settings:
			node.set(key, settings[key])
	return both


# The types matter: GDScript binds these calls straight to CharacterBody3D's own methods.
func agree(both, what, reach = 0.03):
	var theirs: CharacterBody3D = both[0]
	var ours: CharacterBody3D = both[1]
	near(ours.position, theirs.position, reach, what + ": position")
	near(ours.velocity, theirs.velocity, 0.05, what + ": velocity")
	near(ours.get_real_velocity(), theirs.get_real_velocity(), 0.1, what + ": real velocity")
	near(ours.get_position_delta(), theirs.get_position_delta(), 0.002, what + ": position delta")
	near(ours.get_platform_velocity(), theirs.get_platform_velocity(), 0.1, what + ": platform velocity")
	near(ours.get_platform_angular_velocity(), theirs.get_platform_angular_velocity(), 0.02, what + ": platform spin")
	equal(touches(ours), touches(theirs), what + ": floor, wall, ceiling, and each alone")
	if theirs.is_on_floor():
		near(ours.get_floor_normal(), theirs.get_floor_normal(), 0.02, what + ": floor normal")
		near(ours.get_floor_angle(), theirs.get_floor_angle(), 0.02, what + ": floor angle")
	if theirs.is_on_wall():
		near(ours.get_wall_normal(), theirs.get_wall_normal(), 0.02, what + ": wall normal")


func touches(node: CharacterBody3D):
	return [
		node.is_on_floor(), node.is_on_wall(), node.is_on_ceiling(),
		node.is_on_floor_only(), node.is_on_wall_only(), node.is_on_ceiling_only(),
	]


func hit_on(node: CharacterBody3D, collider) -> KinematicCollision3D:
	for i in node.get_slide_collision_count():
		if node.get_slide_collision(i).get_collider() == collider:
			return node.get_slide_collision(i)
	return null


func test_falls_lands_and_walks():
	ground()
	var both = twins(Vector3(0, 2, 0))
	await walk(both, 10)
	agree(both, "falling")
	near(both[1].get_last_motion(), both[0].get_last_motion(), 0.001, "last motion")
	equal(both[1].get_last_slide_collision(), null, "a slide collision in the air")
	equal(step(both[1]), step(both[0]), "what move_and_slide returns in the air")
	await walk(both, 40)
	agree(both, "at rest", 0.003)
	await walk(both, 30, Vector3(3, 0, 1))
	agree(both, "walking")


func test_jumps_and_hits_a_ceiling():
	ground()
	block(Vector3(0, 3, 0), Vector3(20, 1, 20))
	var both = twins()
	await walk(both, 10)
	for node in both:
		node.velocity.y = 7
	for i in 20:
		await walk(both, 1, Vector3(2, 0, 0))
		if both[0].is_on_ceiling() or both[1].is_on_ceiling():
			break
	check(both[1].is_on_ceiling(), "it hits the ceiling")
	agree(both, "at the ceiling")
	await walk(both, 5, Vector3(2, 0, 0))
	agree(both, "falling back")


func test_slides_along_a_wall_and_names_it():
	ground()
	var side = wall(1)
	var both = twins()
	await walk(both, 40, Vector3(3, 0, 3))
	agree(both, "sliding", 0.06)
	var theirs: KinematicCollision3D = hit_on(both[0], side)
	var ours: KinematicCollision3D = hit_on(both[1], side)
	near(ours.get_normal(), theirs.get_normal(), 0.01, "normal")
	near(ours.get_angle(), theirs.get_angle(), 0.01, "angle")
	near(ours.get_position().x, 1, 0.01, "the contact's x")
	near(ours.get_remainder().x, 3 * DT, 0.003, "remainder")
	equal(ours.get_collider_id(), theirs.get_collider_id(), "collider id")
	equal(ours.get_collider_rid(), theirs.get_collider_rid(), "collider RID")
	equal(ours.get_collider_shape(), theirs.get_collider_shape(), "collider shape")
	equal(ours.get_local_shape(), both[1].get_child(0), "local shape")
	equal(both[1].get_last_slide_collision().get_collider(), side, "the last collider")
	check(step(both[1], Vector3(3, 0, 3)), "move_and_slide returns true")
	await walk(both, 3, Vector3(-3, 0, 0))
	near(ours.get_normal(), Vector3.LEFT, 0.01, "the normal of a collision that was kept")


func test_reports_the_floor_when_gravity_presses_on_it():
	var floor_body = ground()
	var both = twins()
	await walk(both, 20, Vector3(1, 0, 0), func(): both.map(func(node): node.velocity.y -= 1))
	agree(both, "pressing")
	near(hit_on(both[1], floor_body).get_normal(), hit_on(both[0], floor_body).get_normal(), 0.01, "normal")


func test_stops_at_a_wall_that_it_meets_nearly_head_on():
	ground()
	wall(1)
	var both = twins()
	await walk(both, 60, Vector3(3, 0, 0.5))
	agree(both, "head on")


func test_stops_in_a_corner():
	ground()
	wall(1)
	block(Vector3(0, 2, 2), Vector3(20, 4, 1))
	var both = twins()
	await walk(both, 60, Vector3(3, 0, 3))
	near(both[1].position, both[0].position, 0.01, "position")
	near(both[1].velocity, both[0].velocity, 0.01, "velocity")


func test_keeps_falling_beside_a_wall():
	wall(0.5)
	var both = twins(Vector3(0, 2, 0))
	await walk(both, 15, Vector3(2, 0, 1))
	agree(both, "beside the wall")


func test_paces_slopes():
	slope(30)
	for constant in [false, true]:
		var both = twins(Vector3(0, 0.1, 0), {floor_constant_speed = constant})
		await walk(both, 20)
		agree(both, "standing")
		for pace in [Vector3(3, 0, 0), Vector3(-3, 0, 0), Vector3(2, 0, 2)]:
			await walk(both, 10, pace)
			near(both[1].get_real_velocity(), both[0].get_real_velocity(), 0.2, "%s, %s: speed" % [constant, pace])
			near(both[1].velocity, both[0].velocity, 0.01, "velocity")


func test_slides_down_a_slope_unless_told_to_stop():
	slope(30)
	var both = twins(Vector3(0, 0.1, 0), {floor_stop_on_slope = false})
	await walk(both, 30, Vector3.ZERO, func(): both.map(func(node): node.velocity.y = -2))
	near(both[1].get_real_velocity(), both[0].get_real_velocity(), 0.05, "speed")
	check(both[1].get_real_velocity().x < -0.5, "it slides")


func test_takes_a_steep_slope_for_a_wall():
	slope(60)
	var both = twins(Vector3(0, 0.5, 0))
	await walk(both, 30)
	agree(both, "sliding down", 0.05)


func test_snaps_when_asked():
	ground()
	var both = twins(Vector3(0, 0.3, 0), {floor_snap_length = 0.5})
	await frames()
	for node in both:
		node.apply_floor_snap()
	near(both[1].position, both[0].position, 0.003, "position")
	equal(touches(both[1]), touches(both[0]), "flags")
	check(both[1].is_on_floor(), "it is on the floor")


func test_leaves_a_crest_without_snapping():
	slope(-25)
	var both = twins(Vector3(0, 0.1, 0), {floor_snap_length = 0})
	await walk(both, 20)
	block(Vector3(-9, 4.5, 0), Vector3(20, 1, 20))
	for node in both:
		node.position = Vector3(0, 5.01, 0)
	await walk(both, 5)
	await walk(both, 30, Vector3(6, 0, 0))
	equal([both[0].is_on_floor(), both[1].is_on_floor()], [false, false], "on the floor")


func test_walks_on_a_wall_with_another_up():
	wall(1)
	var both = twins(Vector3(0.9, 2, 0), {up_direction = Vector3.LEFT, rotation = Vector3(0, 0, PI / 2)})
	await walk(both, 20)
	await walk(both, 20, Vector3(0, 1, 2))
	agree(both, "on the wall")
	check(both[1].is_on_floor(), "the wall is its floor")


func test_falls_to_the_ceiling_when_up_is_reversed():
	ground()
	block(Vector3(0, 4, 0), Vector3(20, 1, 20))
	var both = twins()
	await walk(both, 10)
	for node in both:
		node.up_direction = Vector3.DOWN
	await walk(both, 60)
	agree(both, "on the ceiling")


func test_floats():
	ground()
	wall(2)
	var both = twins(Vector3(0, 1, 0), {motion_mode = CharacterBody3D.MOTION_MODE_FLOATING})
	for velocity in [Vector3(3, 0, 3), Vector3(-3, -3, 0), Vector3(0.2, -3, 0)]:
		for i in 50:
			for node in both:
				node.velocity = velocity
				node.move_and_slide()
			await frames()
		agree(both, "floating at %s" % velocity, 0.1)


func test_rides_a_platform_and_keeps_its_speed_as_told():
	var platform = block(Vector3(0, -0.5, 0), Vector3(8, 1, 8), AnimatableBody3D)
	var drive = func(): platform.position += Vector3(2, -1, 0) * DT
	for on_leave in 3:
		var both = twins(platform.position + Vector3(0, 0.7, 0), {platform_on_leave = on_leave})
		await walk(both, 30, Vector3.ZERO, drive)
		agree(both, "riding", 0.1)
		for node in both:
			node.velocity.y = 6
		await walk(both, 5, null, drive)
		agree(both, "having left in way %d" % on_leave, 0.1)


func test_rides_a_turntable():
	var table = block(Vector3(0, -0.5, 0), Vector3(8, 1, 8), AnimatableBody3D)
	var both = twins(Vector3(2, 0.002, 0))
	await walk(both, 5)
	await walk(both, 40, Vector3.ZERO, func(): table.rotate_y(DT))
	agree(both, "turning", 0.08)
	equal(both[1].rotation, Vector3.ZERO, "its own rotation")


func test_is_carried_by_constant_velocities_of_the_right_layers():
	var belt = ground()
	belt.rotation.y = 1
	var both = twins(Vector3(2, 0.002, 0))
	await walk(both, 5)
	belt.constant_linear_velocity = Vector3(2, 0, 0)
	await walk(both, 30)
	agree(both, "on a belt", 0.08)
	belt.constant_linear_velocity = Vector3.ZERO
	belt.constant_angular_velocity = Vector3(0, 0.5, 0)
	await walk(both, 30)
	# Godot on Jolt is carried round too, but reports no spin.
	near(both[1].position, both[0].position, 0.08, "the position on a spinning belt")
	equal(both[1].get_platform_angular_velocity(), Vector3(0, 0.5, 0), "the spin")
	belt.constant_linear_velocity = Vector3(2, 0, 0)
	for node in both:
		node.platform_floor_layers = 4
	await walk(both, 10)
	near(both[1].get_real_velocity(), both[0].get_real_velocity(), 0.01, "its speed on a belt of another layer")


func test_is_not_carried_by_a_static_body_that_is_moved():
	var moved = ground()
	var both = twins()
	await walk(both, 30, Vector3.ZERO, func(): moved.position.x += 0.1)
	agree(both, "standing")


func test_keeps_to_locked_axes():
	ground()
	wall(2).rotation.y = 0.5
	var both = twins(Vector3(0, 0.05, 0), {axis_lock_linear_z = true})
	await walk(both, 90, Vector3(3, 0, 1))
	equal(both[1].position.z, 0, "z")
	near(both[1].position, both[0].position, 0.06, "position")


func test_keeps_what_physics_body_offers():
	ground()
	var side = wall(2)
	var both = twins()
	await walk(both, 10)
	var ours: PhysicsBody3D = both[1]
	equal(ours.get_gravity(), both[0].get_gravity(), "gravity")
	check(ours.test_move(ours.global_transform, Vector3(2, 0, 0)), "test_move meets the wall")
	check(not ours.test_move(ours.global_transform, Vector3(1, 0, 0)), "test_move along the floor is free")
	check(ours.test_move(ours.global_transform, Vector3(0, -0.01, 0)), "test_move meets the floor")
	for node in both:
		equal(node.move_and_collide(Vector3(3, 0, 0)).get_collider(), side, "what move_and_collide meets")
	await walk(both, 2, Vector3(0, 0, 1))
	near(both[1].position, both[0].position, 0.01, "position")
	check(both[1].is_on_floor(), "it is still on the floor")


func test_moves_from_process():
	ground()
	var both = twins()
	for i in 30:
		await get_tree().process_frame
		for node in both:
			step(node, Vector3(3, 0, 0))
	agree(both, "walking")


func test_lands_on_a_character_that_ignores_it():
	ground()
	var mob = FootholdBody3D.new()
	mob.collision_layer = 1
	mob.collision_mask = 0
	put(mob, box_shape(Vector3(2, 1, 3)), Vector3(0, 0.5, 0))
	var both = twins(Vector3(0.5, 2, 1.2))
	while not both[1].is_on_floor():
		mob.velocity = Vector3(0.2, 0, 0)
		mob.move_and_slide()
		await walk(both, 1)
	near(hit_on(both[1], mob).get_normal(), Vector3.UP, 0.01, "the normal on the mob")
	near(both[1].position.y, 1, 0.01, "height")
	near(mob.position.y, 0.5, 0.001, "the mob's height")
