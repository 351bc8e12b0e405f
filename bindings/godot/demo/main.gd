extends Node3D
## Swaps the player between the three classes, and runs the playground's planet, bumper and piers.

const SPAWN := Vector3(0, 0, 12.4)
const KILL_HEIGHT: float = -25.0
const HINTS: Dictionary[String, String] = {
	"FootholdCharacter3D": "No script moves it. C crouches, Shift sprints, Q drops through, and it jumps twice.",
	"FootholdBody3D": "The usual script moves it: set velocity, and call move_and_slide().",
	"CharacterBody3D": "The same script moves Godot's own class. Try the stairs.",
}

@onready var players: Array[CharacterBody3D] = [$Character, $Body, $GodotsBody]
@onready var character: FootholdCharacter3D = $Character
@onready var camera: FootholdCamera3D = $Camera
@onready var planet: Node3D = $Level/Planet
@onready var label: Label = $Label


func _ready() -> void:
	for model: Node in get_tree().get_nodes_in_group("collides_as_drawn"):
		for mesh: MeshInstance3D in model.find_children("*", "MeshInstance3D"):
			mesh.create_trimesh_collision()
	for area: Area3D in $Level.find_children("*", "Area3D"):
		if area.has_meta("setting"):
			area.body_entered.connect(switch_setting.bind(area.get_meta("setting"), true))
			area.body_exited.connect(switch_setting.bind(area.get_meta("setting"), false))
	character.hit_wall.connect(bounce)
	show_first_player()


func _physics_process(_delta: float) -> void:
	var player: CharacterBody3D = players[0]
	if Input.is_action_just_pressed("swap"):
		players.push_back(players.pop_front())
		players[0].position = player.position
		show_first_player()
	elif player.position.y < KILL_HEIGHT:
		player.position = SPAWN
		player.velocity = Vector3.ZERO
		player.reset_physics_interpolation()
	var outward: Vector3 = character.position - planet.position
	character.up_direction = outward if outward.length() < planet.get_meta("gravity_radius") else Vector3.UP


func show_first_player() -> void:
	for player: CharacterBody3D in players:
		player.visible = player == players[0]
		player.process_mode = PROCESS_MODE_INHERIT if player.visible else PROCESS_MODE_DISABLED
		player.velocity = Vector3.ZERO
		player.reset_physics_interpolation()
	camera.target = camera.get_path_to(players[0])
	var type: String = players[0].get_class()
	label.text = "%s\n%s\nWASD moves, Space jumps, the mouse looks, and Tab swaps the class." % [type, HINTS[type]]


func switch_setting(body: Node3D, setting: String, value: bool) -> void:
	if body == character:
		character.set(setting, value)


func bounce() -> void:
	for i: int in character.get_slide_collision_count():
		var hit: KinematicCollision3D = character.get_slide_collision(i)
		if hit.get_collider().has_meta("knockback"):
			character.add_impulse(hit.get_normal() * hit.get_collider().get_meta("knockback"))
