# FootholdNavigation3D and FootholdNavigator.
extends "res://stage.gd"


# A floor, a wall to go round, and a ledge behind it. Returns the navigator of a character on the near side.
func court():
	block(Vector3(0, -0.5, 0), Vector3(12, 1, 8))
	block(Vector3(0, 4, -1.5), Vector3(0.3, 8, 7))
	block(Vector3(4.5, 0.5, -2.5), Vector3(3, 1, 3))
	var region = FootholdNavigation3D.new()
	region.size = Vector3(20, 20, 20)
	region.steps_per_frame = 50000
	add_child(region)
	var navigator = FootholdNavigator.new()
	character(Vector3(-4, 0, -2)).add_child(navigator)
	for i in 300:
		if not region.is_surveyed():
			await frames()
	check(region.is_surveyed(), "the survey ends")
	return navigator


func settle(navigator):
	for i in 600:
		await frames()
		if navigator.get_status() not in [&"moving", &"waiting"]:
			break
	return navigator.get_status()


func test_goes_round_a_wall_and_up_a_ledge():
	var navigator = await court()
	var heard = []
	navigator.status_changed.connect(heard.append)
	equal(navigator.get_status(), &"idle", "before a goal")
	navigator.set_goal(Vector3(4.5, 1, -2.5), 0.2)
	equal(await settle(navigator), &"arrived", "the status")
	near(navigator.get_parent().position, Vector3(4.5, 1, -2.5), 0.3, "where it is")
	equal(heard.back(), &"arrived", "the signal")


func test_answers_questions_by_its_rules():
	var navigator = await court()
	var from = Vector3(-4, 0, -2)
	var to = Vector3(4.5, 1, -2.5)
	var path = navigator.find_path(from, to)
	near(path[-1], to, 0.02, "the path's end")
	equal(navigator.find_path_links(from, to).count("jump"), 1, "its jumps")
	check(navigator.is_walk_clear(from, Vector3(-2, 0, 2)), "a clear walk")
	check(not navigator.is_walk_clear(from, Vector3(2, 0, -2)), "a walk through the wall")
	near(navigator.find_random(from, 1.5, 3), from, 1.5, "a random point")
	navigator.jumps = false
	equal(navigator.find_path(from, to).size(), 0, "the path without a jump")
	near(navigator.find_nearest(from, to).y, 0, 0.02, "the nearest point's height")
	navigator.set_material_cost(1, 0.5)
	expect_log("The cost is ignored")


func test_keeps_up_with_a_door():
	var navigator = await court()
	navigator.jumps = false
	var door = block(Vector3(0, 4, 3.5), Vector3(0.3, 8, 3))
	await frames(20)
	navigator.set_goal(Vector3(2, 0, 0), 0.2)
	equal(await settle(navigator), &"no_way", "while it is shut")
	door.free()
	await frames(60)
	equal(await settle(navigator), &"arrived", "once it is gone")
