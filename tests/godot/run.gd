# Runs each test_ function of each script in cases/, or those whose names hold a word that is given after "--".
# A test fails if it checks nothing, or if anything is logged that it does not expect.
extends SceneTree


class Listener:
	extends Logger
	var lines = []

	func _log_error(_function, _file, _line, code, rationale, _notify, _type, _backtraces):
		# Jolt says this when the machine is busy.
		if "exceeded the maximum number of jobs" not in code + rationale:
			lines.append(code + rationale)


func _initialize():
	run.call_deferred()


func run():
	var listener = Listener.new()
	OS.add_logger(listener)
	var words = Array(OS.get_cmdline_user_args())
	var passed = 0
	var failed = 0
	for file in DirAccess.get_files_at("res://cases"):
		var script = load("res://cases/" + file) if file.ends_with(".gd") else GDScript.new()
		failed += int(file.ends_with(".gd") and not script.can_instantiate())
		for method in script.get_script_method_list():
			var title = file.get_basename() + "." + method.name
			if not method.name.begins_with("test_") or (words and not words.any(func(word): return word in title)):
				continue
			listener.lines = []
			var stage = script.new()
			stage.logged = listener.lines
			root.add_child(stage)
			await physics_frame
			await stage.call(method.name)
			var faults = stage.faults + ([] if stage.checks > 0 else ["it checked nothing"])
			stage.free()
			await physics_frame
			faults += listener.lines.map(func(line): return "logged: " + line)
			for fault in faults.slice(0, 6):
				print("FAIL ", title, ": ", fault)
			failed += int(not faults.is_empty())
			passed += int(faults.is_empty())
	OS.remove_logger(listener)
	print("%s: %d passed, %d failed" % [ProjectSettings.get_setting("physics/3d/physics_engine"), passed, failed])
	quit(int(failed > 0 or passed == 0))
