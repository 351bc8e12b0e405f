# What every test has: a scene of its own, things to put in it, and checks.
extends Node3D

const DT = 1.0 / 60
const GRAVITY = 20.0

var logged = []
var faults = []
var checks = 0


func check(holds, what):
	checks += 1
	if not holds:
		faults.append(what)


func near(value, wanted, tolerance, what):
	var error = absf(value - wanted) if value is float or value is int else (value - wanted).length()
	check(error <= tolerance, "%s is %s, wanted %s" % [what, value, wanted])


func equal(value, wanted, what):
	check(value == wanted, "%s is %s, wanted %s" % [what, value, wanted])


# Exactly one line has been logged, and it has these words.
func expect_log(words):
	check(logged.size() == 1 and words in logged[0], "logged %s, wanted one line with '%s'" % [logged, words])
	logged.clear()


func frames(count = 1):
	for i in count:
		await get_tree().physics_frame


func box_shape(size):
	var shape = BoxShape3D.new()
	shape.size = size
	return shape


func round_shape(type = CapsuleShape3D, radius = 0.4, height = 1.8):
	var shape = type.new()
	shape.radius = radius
	if "height" in shape:
		shape.height = height
	return shape


func give(node, shape, at = Vector3.ZERO):
	var holder = CollisionShape3D.new()
	holder.shape = shape
	holder.position = at
	node.add_child(holder)
	return holder


func put(node, shape, at, parent = self):
	node.position = at
	give(node, shape)
	parent.add_child(node)
	return node


func block(at, size, type = StaticBody3D):
	return put(type.new(), box_shape(size), at)


func ground():
	return block(Vector3(0, -0.5, 0), Vector3(80, 1, 80))


# Its near face is at x.
func wall(x, type = StaticBody3D):
	return block(Vector3(x + 0.5, 2, 0), Vector3(1, 4, 40), type)


# It rises toward +X, through the origin.
func slope(degrees):
	var node = block(Vector3.ZERO, Vector3(60, 1, 60))
	node.rotation_degrees.z = degrees
	node.position = -node.basis.y / 2
	return node


func stairs():
	for i in 6:
		block(Vector3(12 + 0.3 * i, 0.1 * (i + 1), 0), Vector3(20, 0.2 * (i + 1), 10))


func surface(parent, settings):
	var node = FootholdSurface.new()
	for key in settings:
		node.set(key, settings[key])
	parent.add_child(node)
	return node


# A capsule whose origin is at its feet. Bodies pass through each other.
func body(at = Vector3.ZERO, type = FootholdBody3D, parent = self):
	var node = type.new()
	node.position = at
	node.collision_layer = 2
	give(node, round_shape(), Vector3(0, 0.9, 0))
	parent.add_child(node)
	return node


func character(at = Vector3.ZERO):
	var node = FootholdCharacter3D.new()
	node.position = at
	node.use_actions = false
	add_child(node)
	return node


# The script that most games have. With a null pace it keeps the horizontal velocity.
func step(node, pace = Vector3.ZERO):
	if not node.is_on_floor():
		node.velocity -= node.up_direction * GRAVITY * DT
	if pace != null:
		node.velocity = pace + node.velocity.project(node.up_direction)
	return node.move_and_slide()


func walk(nodes, count, pace = Vector3.ZERO, each_frame = Callable()):
	for i in count:
		if each_frame:
			each_frame.call()
		for node in nodes if nodes is Array else [nodes]:
			step(node, pace)
		await frames()
