# Run in the demo's project. Each class in turn runs from the spawn point at the terrace's stairs.
extends SceneTree


func _initialize():
	run.call_deferred()


func hold(action, count):
	Input.action_press(action)
	for i in count:
		await physics_frame
	Input.action_release(action)
	await physics_frame


func run():
	var main = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	root.add_child(main)
	var heights = {}
	for turn in 3:
		var player = main.players[0]
		player.position = main.SPAWN
		await hold("forward", 200)
		heights[player.get_class()] = player.position.y
		await hold("swap", 2)
	print("Heights reached in the demo: ", heights)
	main.free()
	quit(int(not (heights.FootholdCharacter3D > 2 and heights.FootholdBody3D > 2 and heights.CharacterBody3D < 1)))
