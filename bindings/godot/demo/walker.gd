extends Node
## The script that most Godot games have. It moves its parent, which is a FootholdBody3D or a CharacterBody3D.

const SPEED: float = 5.0
const JUMP_SPEED: float = 11.0
const GRAVITY: float = 28.8

@onready var body: CharacterBody3D = get_parent()
@onready var model: Node3D = $"../Mascot"
@onready var clips: AnimationPlayer = $"../Mascot/AnimationPlayer"


func _physics_process(delta: float) -> void:
	var stick: Vector2 = Input.get_vector("left", "right", "forward", "back")
	var way: Vector3 = Vector3(stick.x, 0, stick.y).rotated(Vector3.UP, get_viewport().get_camera_3d().global_rotation.y)
	body.velocity = Vector3(way.x * SPEED, body.velocity.y - GRAVITY * delta, way.z * SPEED)
	if body.is_on_floor() and Input.is_action_just_pressed("jump"):
		body.velocity.y = JUMP_SPEED
	# By name, so that each class runs its own method.
	body.call("move_and_slide")
	if way:
		model.rotation.y = atan2(way.x, way.z)
	clips.play("fall" if not body.is_on_floor() else "run" if way else "idle", 0.15)
