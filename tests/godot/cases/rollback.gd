# A replay in one frame gives the bits that the frames gave.
extends "res://stage.gd"

const TICKS = 100


func play(node, tick, by_hand):
	var pace = Vector3(cos(tick * 0.02 + node.get_index()), 0, sin(tick * 0.05))
	if node is FootholdCharacter3D:
		node.input_move = pace
		node.input_jump = tick % 40 == 30
		node.move_for(DT)
		return
	var rise = 6.0 if node.is_on_floor() and tick % 40 == 30 else node.velocity.y - GRAVITY * DT
	node.velocity = Vector3(pace.x * 3, rise, pace.z * 3)
	node.rotate_y(0.01)
	if by_hand:
		node.move_and_slide_for(DT)
	else:
		node.move_and_slide()


func state_of(node):
	return var_to_bytes([
		node.transform, node.velocity, node.is_on_floor(), node.is_on_wall(), node.get_floor_normal(),
		node.get_real_velocity(), node.get_slide_collision_count(), node.get_step_smoothing_offset(),
	])


func cast_of_both_kinds():
	var all = [body(Vector3(0, 0.3, 0)), body(Vector3(1, 0.3, 0.2)), character(Vector3(-1, 0.3, 0.3))]
	all[2].auto_move = false
	for node in all:
		node.collision_layer = 2
		node.collision_mask = 3
	return all


# Each is saved just before its own move, as its own script would do it.
func record(all, machines):
	var saved = []
	var states = []
	for tick in TICKS:
		for node in all:
			if tick == 10:
				saved.append(node.save_snapshot())
			play(node, tick, false)
		states.append(all.map(state_of))
		machines.call()
		await frames()
	return [saved, states]


func replay(all, recording, by_hand):
	for i in all.size():
		check(all[i].restore_snapshot(recording[0][i]), "it is restored")
		check(state_of(all[i]) == recording[1][9][i], "the restored state of %d differs" % i)
	for tick in range(10, TICKS):
		for node in all:
			play(node, tick, by_hand)
		if all.map(state_of) != recording[1][tick]:
			check(false, "tick %d is %s, was %s" % [tick, all.map(state_of).map(bytes_to_var), recording[1][tick].map(bytes_to_var)])
			return


func test_replays_a_crowd_on_stairs():
	ground()
	stairs()
	var all = cast_of_both_kinds()
	var recording = await record(all, func(): pass)
	replay(all, recording, true)
	replay(all, recording, false)


func test_replays_aboard_moving_platforms():
	var deck = block(Vector3(0, -0.5, 0), Vector3(30, 1, 30), AnimatableBody3D)
	var pusher = block(Vector3(-3, 1.5, 0), Vector3(1, 2, 30), AnimatableBody3D)
	var drive = func():
		deck.transform = deck.transform.rotated(Vector3.UP, 0.3 * DT).translated(Vector3(1, 0.2, 0) * DT)
		pusher.position.x += 4 * DT
	var all = cast_of_both_kinds()
	var recording = await record(all, drive)
	replay(all, recording, true)
	check(all[0].position.x > 3, "they were pushed")


func test_a_replay_leaves_the_others_and_the_future_alone():
	var ends = []
	for replays in [false, true]:
		var deck = block(Vector3(0, -0.5, 0), Vector3(30, 1, 30), AnimatableBody3D)
		var all = [body(Vector3(0, 0.01, 0)), body(Vector3(0, 0.01, 6)), body(Vector3(0, 0.01, -6))]
		var saved = []
		for tick in 60:
			play(all[1], tick, false)
			if replays and tick > 20:
				all[0].restore_snapshot(saved[tick - 7])
				for past in range(tick - 7, tick):
					play(all[0], past, true)
			saved.append(all[0].save_snapshot())
			play(all[0], tick, false)
			play(all[2], tick, false)
			deck.position += Vector3(2, 0.5, 0) * DT
			await frames()
		ends.append(all.map(func(node): return node.position))
		for node in all + [deck]:
			node.free()
		await frames()
	equal(ends[1], ends[0], "the positions after a rollback in every frame")


func test_steps_by_any_delta():
	var belt = ground()
	belt.constant_linear_velocity = Vector3(0, 0, 1)
	var node = body()
	node.move_and_slide_for(0.1)
	var start = node.position
	for i in 20:
		node.velocity = Vector3(2, -1, 0)
		node.move_and_slide_for(0.1)
	near(node.position - start, Vector3(4, 0, 2), 0.001, "the way in two seconds")


func test_restores_into_a_new_node_far_away():
	ground()
	var node = body()
	await walk(node, 30, Vector3(2, 0, 0))
	var saved = node.save_snapshot()
	step(node, Vector3(2, 0, 1))
	var wanted = state_of(node)
	node.free()
	node = body(Vector3(900, 0, 0))
	await walk(node, 200)
	check(node.restore_snapshot(saved), "it is restored")
	step(node, Vector3(2, 0, 1))
	equal(state_of(node), wanted, "the state after one move")


func test_refuses_bad_bytes_and_changes_nothing():
	ground()
	var all = cast_of_both_kinds()
	await frames(2)
	var damaged = all[0].save_snapshot()
	damaged[60] ^= 1
	all[0].position.x = -5
	for row in [
		[PackedByteArray(), "too short"],
		[damaged, "damaged"],
		[all[0].save_snapshot().slice(0, -1), "damaged"],
		[all[1].save_snapshot(), "another node"],
		[all[2].save_snapshot(), "other class"],
	]:
		check(not all[0].restore_snapshot(row[0]), "it is refused")
		expect_log(row[1])
		equal(all[0].position.x, -5, "x")


func test_works_through_typed_calls():
	ground()
	var node: FootholdCharacter3D = character()
	node.auto_move = false
	node.input_move = Vector3.RIGHT
	var saved: PackedByteArray = node.save_snapshot()
	var ends = []
	for attempt in 2:
		check(node.restore_snapshot(saved), "it is restored")
		node.add_impulse(Vector3(0, 4, 1))
		for i in 50:
			node.move_for(DT)
		ends.append([node.save_snapshot(), node.get_animation(), node.action_jump, node.animator])
	equal(ends[1], ends[0], "the second end")
	equal(ends[0].slice(1), [&"run", &"ui_accept", ^""], "names")


# These were saved by release 0.3.0, after half a second's walk along +X. They must never be written again.
func test_restores_the_first_release():
	ground()
	for row in [[body(), Vector3(1, 0.001, 0), 2.0], [character(), Vector3(1.406903, 0.00625, 3), 3.680445]]:
		var node = row[0]
		check(node.restore_snapshot(FileAccess.get_file_as_bytes("res://version-1/%s.snapshot" % node.get_class())), "read")
		near(node.position, row[1], 1e-6, "position")
		near(node.velocity, Vector3(row[2], 0, 0), 1e-6, "velocity")
		check(node.is_on_floor(), "it is on the floor")
	equal(get_child(2).jump_air_jumps, 2, "a setting")
