# Times 200 random walkers of each class on each OBJ file that is named after "--", and then FootholdBody3D among more
# and more static bodies. A time is that of the whole process, all threads, so it includes the script and Godot's own
# work. It is the least of several rounds. It is read from Linux's /proc.
extends SceneTree

const WALKERS: int = 200
const ROUNDS: int = 3
const WARM_FRAMES: int = 70
## A round lasts until it has taken this much processor time, in seconds.
const ROUND_TIME: float = 1.0
const CLOCK_TICK: float = 0.01
const PILLAR_SPACING: float = 5.0


func _initialize() -> void:
	run.call_deferred()


func run() -> void:
	var product: float = 1.0
	var levels: PackedStringArray = OS.get_cmdline_user_args()
	print("Microseconds for one body in one frame")
	print("%-20s%18s%18s%8s" % ["level", "CharacterBody3D", "FootholdBody3D", "ratio"])
	for path: String in levels:
		var faces: PackedVector3Array = read_faces(path)
		var times: Array[float] = [INF, INF]
		for attempt: int in ROUNDS * 2:
			var type: String = ["CharacterBody3D", "FootholdBody3D"][attempt % 2]
			times[attempt % 2] = minf(times[attempt % 2], await time_level(faces, type) / WALKERS)
		product *= times[0] / times[1]
		print("%-20s%18.2f%18.2f%8.1f" % [path.get_file(), times[0], times[1], times[0] / times[1]])
	print("Geometric mean: %.1f" % pow(product, 1.0 / maxi(levels.size(), 1)))
	for is_spread: bool in [false, true]:
		var times: Array[float] = [INF, INF]
		for attempt: int in ROUNDS * 2:
			times[attempt % 2] = minf(times[attempt % 2], await time_pillars([10, 100][attempt % 2], is_spread))
		print(
			"Walkers that start %s: a frame takes %.0f us with 100 static bodies and %.0f us with 10,000, or %.2f times"
			% ["among all the bodies" if is_spread else "among the same 100", times[0], times[1], times[1] / times[0]]
		)
	quit()


func read_faces(path: String) -> PackedVector3Array:
	var points := PackedVector3Array()
	var faces := PackedVector3Array()
	for line: String in FileAccess.get_file_as_string(path).split("\n"):
		var words: PackedStringArray = line.strip_edges().split(" ", false)
		if line.begins_with("v "):
			points.append(Vector3(float(words[1]), float(words[2]), float(words[3])))
		elif line.begins_with("f "):
			for last: int in range(3, words.size()):
				for corner: int in [1, last, last - 1]:
					faces.append(points[int(words[corner].get_slice("/", 0)) - 1])
	return faces


func add_solid(stage: Node, body: PhysicsBody3D, shape: Shape3D, at: Vector3, lift: float = 0.0) -> void:
	var holder := CollisionShape3D.new()
	holder.shape = shape
	holder.position.y = lift
	body.add_child(holder)
	body.position = at
	stage.add_child(body)


func time_level(faces: PackedVector3Array, type: String) -> float:
	var stage := Node3D.new()
	var mesh := ConcavePolygonShape3D.new()
	mesh.set_faces(faces)
	mesh.backface_collision = true
	add_solid(stage, StaticBody3D.new(), mesh, Vector3.ZERO)
	var chance := RandomNumberGenerator.new()
	chance.seed = 1
	var starts := PackedVector3Array()
	while starts.size() < WALKERS:
		@warning_ignore("integer_division")
		var first: int = chance.randi_range(0, faces.size() / 3 - 1) * 3
		if Plane(faces[first], faces[first + 1], faces[first + 2]).normal.y > 0.9:
			starts.append((faces[first] + faces[first + 1] + faces[first + 2]) / 3 + Vector3.UP * 0.2)
	return await time_walkers(stage, starts, type)


func time_pillars(side: int, is_spread: bool) -> float:
	var stage := Node3D.new()
	var ground := BoxShape3D.new()
	ground.size = Vector3(2000, 1, 2000)
	add_solid(stage, StaticBody3D.new(), ground, Vector3.DOWN / 2)
	var pillar := BoxShape3D.new()
	pillar.size = Vector3(1, 4, 1)
	for x: int in side:
		for z: int in side:
			add_solid(stage, StaticBody3D.new(), pillar, Vector3(x - side / 2.0, 0, z - side / 2.0) * PILLAR_SPACING)
	var chance := RandomNumberGenerator.new()
	chance.seed = 1
	var half: float = (side if is_spread else 10) * PILLAR_SPACING / 2
	var starts := PackedVector3Array()
	for i: int in WALKERS:
		starts.append(Vector3(chance.randf_range(-half, half), 0.1, chance.randf_range(-half, half)))
	return await time_walkers(stage, starts, "FootholdBody3D")


## Returns the microseconds that a frame takes.
func time_walkers(stage: Node3D, starts: PackedVector3Array, type: String) -> float:
	var script := GDScript.new()
	script.source_code = FileAccess.get_file_as_string("res://walker.gd").replace("CharacterBody3D", type)
	script.reload()
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.3
	capsule.height = 1.8
	for start: Vector3 in starts:
		var walker: CharacterBody3D = script.new()
		walker.collision_layer = 2
		walker.floor_snap_length = 0.4
		walker.set("start", start)
		walker.set("kill_height", start.y - 30)
		walker.get("chance").seed = hash(start)
		add_solid(stage, walker, capsule, start, capsule.height / 2)
	root.add_child(stage)
	for frame: int in WARM_FRAMES:
		await physics_frame
	var began: float = processor_time()
	var frames: int = 0
	while frames % 20 != 0 or processor_time() - began < ROUND_TIME:
		frames += 1
		await physics_frame
	var taken: float = processor_time() - began
	stage.free()
	return taken / frames * 1e6


func processor_time() -> float:
	var numbers: PackedStringArray = FileAccess.open("/proc/self/stat", FileAccess.READ).get_line().get_slice(") ", 1).split(" ")
	return (int(numbers[11]) + int(numbers[12])) * CLOCK_TICK
