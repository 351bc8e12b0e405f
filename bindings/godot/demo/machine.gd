extends AnimatableBody3D
## A platform that shuttles out and back, or turns.

@export var travel := Vector3.ZERO
@export var travel_time: float = 1.0
## Seconds of rest at each end.
@export var pause: float = 0.0
## Degrees a second.
@export var spin := Vector3.ZERO

var time: float = 0.0

@onready var start: Vector3 = position


func _physics_process(delta: float) -> void:
	time += delta
	var leg: float = fmod(time, 2 * (travel_time + pause))
	var out: float = minf(leg / travel_time, 1) - clampf((leg - travel_time - pause) / travel_time, 0, 1)
	transform = Transform3D(Basis.from_euler(spin * deg_to_rad(time)), start + travel * out)
