# Writes the override.cfg of the project in the current folder: the physics engine that is named after "--", and
# GDScript's usual warnings as errors. With "typed" after that, a declaration without a type is an error too.
extends SceneTree


func _initialize():
	var words = OS.get_cmdline_user_args()
	var file = ConfigFile.new()
	file.set_value("physics", "3d/physics_engine", words[0])
	for setting in ProjectSettings.get_property_list():
		var is_warning = setting.name.begins_with("debug/gdscript/warnings/") and setting.type == TYPE_INT
		var is_wanted = "typed" in words and setting.name.ends_with("/untyped_declaration")
		if is_warning and (is_wanted or ProjectSettings.get_setting(setting.name) > 0):
			file.set_value("debug", setting.name.trim_prefix("debug/"), 2)
	quit(file.save("res://override.cfg"))
