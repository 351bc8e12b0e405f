# FootholdNetServer and FootholdNetClient.
extends "res://stage.gd"

var lift
var hashes = {}


func yard():
	ground()
	lift = block(Vector3(0, 0, 0), Vector3(3, 1, 3), AnimatableBody3D)
	lift.sync_to_physics = false


func end(type):
	var node = type.new()
	add_child(node)
	node.level = node.get_path_to(self)
	node.level_name = "yard"
	hashes[node] = {}
	node.before_step.connect(
		func(tick):
			node.move_body(lift, Transform3D(Basis(Vector3.UP, tick / 200.0), Vector3(0, tick / 100.0, 0)))
			hashes[node][tick] = node.get_world_hash()
	)
	return node


func welcome(server):
	server.player_joined.connect(
		func(peer):
			server.spawn(peer, Vector3(0, 3, 0))
			server.give_to_peer(peer, peer)
	)


func wired(client_level = "yard"):
	var server = end(FootholdNetServer)
	var client = end(FootholdNetClient)
	client.level_name = client_level
	server.packet_ready.connect(func(_peer, packet): client.receive(packet))
	client.packet_ready.connect(func(packet): server.receive(5, packet))
	welcome(server)
	check(server.start() and client.start(), "they start")
	return [server, client]


func test_a_client_on_enet_rides_a_lift_and_ends_with_the_servers_hash():
	yard()
	var server = end(FootholdNetServer)
	var client = end(FootholdNetClient)
	var home = SceneMultiplayer.new()
	var away = SceneMultiplayer.new()
	var listener = ENetMultiplayerPeer.new()
	var caller = ENetMultiplayerPeer.new()
	listener.set_bind_ip("127.0.0.1")
	listener.create_server(0)
	caller.create_client("127.0.0.1", listener.host.get_local_port())
	home.multiplayer_peer = listener
	away.multiplayer_peer = caller
	get_tree().set_multiplayer(home, server.get_path())
	get_tree().set_multiplayer(away, client.get_path())
	await away.connected_to_server
	home.peer_packet.connect(server.receive)
	away.peer_packet.connect(func(_peer, packet): client.receive(packet))
	server.packet_ready.connect(func(peer, packet): home.send_bytes(packet, peer, MultiplayerPeer.TRANSFER_MODE_UNRELIABLE))
	client.packet_ready.connect(func(packet): away.send_bytes(packet, 1, MultiplayerPeer.TRANSFER_MODE_UNRELIABLE))
	welcome(server)
	var events = []
	client.character_event.connect(func(_key, event): events.append(event))
	check(server.start() and client.start(), "they start")
	var key = await client.character_appeared
	await frames(60)
	client.input_jump = true
	await frames(90)
	equal(events.count("jumped"), 1, "the count of jumps")
	var pose = client.get_pose(key)
	check(pose.own and pose.animation == "idle", "it is its own, and stands")
	near(pose.transform.origin.y - client.get_body_transform(lift).origin.y, 0.5, 0.01, "its height on the lift")
	var tick = client.get_stats().confirmed_tick
	equal(hashes[client][tick], hashes[server][tick], "the client's hash")
	equal(client.get_desync(), {}, "the desync")
	get_tree().set_multiplayer(null, server.get_path())
	get_tree().set_multiplayer(null, client.get_path())
	caller.close()
	listener.close()


func test_what_the_server_does_arrives_and_a_shot_meets_what_was_drawn():
	yard()
	var ends = wired()
	var server = ends[0]
	var client = ends[1]
	var gone = []
	client.character_vanished.connect(gone.append)
	server.spawn(9, Vector3(20, 0, 0))
	server.set_setting(9, "walk.speed", 6)
	server.steer(9, Vector3.BACK, false)
	await frames(60)
	var hits = []
	server.stepped.connect(
		func():
			var data = server.get_player(5).data
			if data:
				var spot = bytes_to_var(data)
				hits.append(server.cast_ray(5, spot + 5 * Vector3.UP, spot).get("key"))
	)
	await client.advanced
	var drawn = client.get_pose(9).transform.origin
	check(server.get_feet(9).z - drawn.z > 0.4, "it is drawn in the past")
	client.send_data(var_to_bytes(drawn))
	await frames(30)
	equal(hits, [9], "what was hit")
	equal(server.cast_ray(5, Vector3(1, 9, 0), Vector3(1, 0, 0)).collider, lift, "what is under the player")
	server.teleport(5, Vector3(-9, 0, 0))
	server.add_impulse(5, Vector3(0, 0, 5))
	server.set_relevant(5, PackedInt64Array([5]))
	await frames(120)
	near(client.get_pose(5).transform.origin, server.get_feet(5), 0.01, "the player")
	near(server.get_feet(5), Vector3(-9, 0, 1), 0.1, "the player")
	equal(gone, [9], "those who vanished")


func test_both_ends_hear_once_of_an_area_that_is_entered_and_left():
	yard()
	var gate = block(Vector3(23, 0, 0), Vector3(1, 4, 4), Area3D)
	surface(gate, {})
	var ends = wired()
	var heard = [[], []]
	for i in 2:
		ends[i].area_entered.connect(func(key, area): heard[i].append(["in", key, area]))
		ends[i].area_exited.connect(func(key, area): heard[i].append(["out", key, area]))
	ends[0].spawn(9, Vector3(20, 0, 0))
	await frames(30)
	ends[0].steer(9, Vector3.RIGHT, false)
	await frames(120)
	equal(heard[0], [["in", 9, gate], ["out", 9, gate]], "what the server heard")
	equal(heard[1], heard[0], "what the client heard")


func test_another_level_is_refused_by_name():
	yard()
	var reason = await wired("docks")[1].refused
	check('"yard"' in reason and '"docks"' in reason, reason)
	await frames()


func test_mistakes_are_logged():
	yard()
	var server = end(FootholdNetServer)
	server.spawn(1, Vector3.ZERO)
	expect_log("call start() first")
	server.start()
	server.teleport(3, Vector3.ZERO)
	expect_log("no character has this key")
	server.move_body(self, Transform3D.IDENTITY)
	expect_log("was not in the level")
	server.before_step.connect(func(_tick): server.spawn(1, Vector3.ZERO), CONNECT_ONE_SHOT)
	await frames(2)
	expect_log("before_step may call only")
	server.before_step.connect(func(_tick): remove_child(server))
	await frames(2)
	server.free()
	add_child(GridMap.new())
	check(not end(FootholdNetClient).start(), "a GridMap is refused")
	expect_log("GridMap")
