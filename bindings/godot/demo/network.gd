# A networked game on Godot's own multiplayer peer. Run this scene twice: host in one window, and join in the other.
# After `--` on the command line, `host` or `join` presses that button, and an address may follow.
extends Node3D

const PORT := 7777
const LIFT_TRAVEL := 3.9  # m
const LIFT_TICKS := 180.0  # for each way

var models: Dictionary[int, Node3D] = {}

@onready var server: FootholdNetServer = $Server
@onready var client: FootholdNetClient = $Client
@onready var lift: AnimatableBody3D = $Level/Lift
@onready var lift_home: Transform3D = lift.global_transform
@onready var network := multiplayer as SceneMultiplayer
@onready var address: LineEdit = $Menu/Address


func _ready() -> void:
	$Menu/Host.pressed.connect(host)
	$Menu/Join.pressed.connect(join)
	server.before_step.connect(func(tick: int) -> void: server.move_body(lift, lift_at(tick)))
	client.before_step.connect(func(tick: int) -> void: client.move_body(lift, lift_at(tick)))
	server.player_joined.connect(add_player)
	server.player_left.connect(func(_peer: int, key: int) -> void: server.despawn(key))
	server.packet_ready.connect(send.bind(client.receive))
	client.packet_ready.connect(func(packet: PackedByteArray) -> void: send(1, packet, server_hears_own))
	client.input_wanted.connect(read_input)
	client.character_appeared.connect(add_model)
	client.character_vanished.connect(remove_model)
	client.advanced.connect(draw)
	client.refused.connect(func(reason: String) -> void: $Status.text = reason)
	network.server_disconnected.connect(get_tree().reload_current_scene)
	var words := OS.get_cmdline_user_args()
	if words.size() > 1:
		address.text = words[1]
	if words and words[0] in ["host", "join"]:
		call(words[0])


func host() -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(address.text)
	if peer.create_server(PORT) == OK and server.start():
		network.peer_packet.connect(server.receive)
		network.peer_disconnected.connect(server.drop_peer)
		begin(peer)


func join() -> void:
	var peer := ENetMultiplayerPeer.new()
	if peer.create_client(address.text, PORT) == OK:
		network.peer_packet.connect(client_hears)
		begin(peer)


func begin(peer: MultiplayerPeer) -> void:
	network.multiplayer_peer = peer
	client.start()
	$Menu.hide()


# The host plays too, and what it sends to itself needs no network.
func send(peer: int, packet: PackedByteArray, to_self: Callable) -> void:
	if peer == network.get_unique_id():
		to_self.call(packet)
	elif peer in network.get_peers():
		network.send_bytes(packet, peer, MultiplayerPeer.TRANSFER_MODE_UNRELIABLE)


func server_hears_own(packet: PackedByteArray) -> void:
	server.receive(1, packet)


# Other clients can send to this one through the host, so only the host's packets count.
func client_hears(peer: int, packet: PackedByteArray) -> void:
	if peer == 1:
		client.receive(packet)


func add_player(peer: int) -> void:
	server.spawn(peer, Vector3(randf_range(-6, 6), 0, 6))
	server.give_to_peer(peer, peer)


# It uses no sin(), whose last bits differ between systems.
func lift_at(tick: int) -> Transform3D:
	var share := clampf(2 * pingpong(tick / LIFT_TICKS, 1) - 0.5, 0, 1)
	return lift_home.translated(Vector3.UP * LIFT_TRAVEL * share)


func read_input() -> void:
	var stick := Input.get_vector("left", "right", "forward", "back")
	client.input_move = Vector3(stick.x, 0, stick.y)
	client.input_jump = Input.is_action_pressed("jump")
	client.input_sprint = Input.is_action_pressed("sprint")


func add_model(key: int) -> void:
	models[key] = $Model.duplicate()
	models[key].show()
	add_child(models[key])


func remove_model(key: int) -> void:
	models[key].queue_free()
	models.erase(key)


func draw() -> void:
	for key in models:
		models[key].global_transform = client.get_pose(key).transform
	lift.global_transform = client.get_body_transform(lift)
	var stats := client.get_stats()
	if models:
		$Status.text = "%d players, round trip %d ms" % [models.size(), 1000 * stats.round_trip]
