# The script that most games have. The benchmark gives it to both classes, with only the line below changed.
extends CharacterBody3D

const SPEED: float = 4.8
const JUMP_SPEED: float = 8.0
const GRAVITY: float = 28.8

var chance := RandomNumberGenerator.new()
var start := Vector3.ZERO
var kill_height: float = 0.0
var pace := Vector3.ZERO
var ticks_left: int = 0


func _physics_process(delta: float) -> void:
	var rise: float = 0.0 if is_on_floor() else velocity.y - GRAVITY * delta
	ticks_left -= 1
	if ticks_left < 0:
		ticks_left = chance.randi_range(12, 120)
		pace = Vector3.RIGHT.rotated(Vector3.UP, chance.randf() * TAU) * SPEED * float(chance.randf() > 1 / 6.0)
		if chance.randf() < 0.2 and is_on_floor():
			rise = JUMP_SPEED
		if position.y < kill_height:
			position = start
			rise = 0.0
	velocity = Vector3(pace.x, rise, pace.z)
	move_and_slide()
