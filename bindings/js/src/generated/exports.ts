/* Written by scripts/generate-bindings from the public headers and the field table. Do not edit. */
/** A struct is passed by its address too, and the callee may write over it. */
export type Address = number;

export interface Exports {
  /** The version of the linked library, such as "0.3.0". */
  fh_version: () => Address;
  /** The name of a result, such as "FH_ERROR_STALE_ID". */
  fh_result_name: (result: number) => Address;
  fh_sin: (angle: number) => number;
  fh_cos: (angle: number) => number;
  fh_atan2: (y: number, x: number) => number;
  fh_exp: (x: number) => number;
  fh_radians: (degrees: number) => number;
  fh_degrees: (radians: number) => number;
  fh_quat_identity: (returned: Address) => void;
  /** Anticlockwise when the axis points at the viewer. The axis may have any length; a zero one gives no rotation. */
  fh_quat_from_axis_angle: (returned: Address, axis: Address, angle: number) => void;
  /** Turns about the world's X axis, then its Y, then its Z. */
  fh_quat_from_euler: (returned: Address, x: number, y: number, z: number) => void;
  /** The shortest turn that takes one direction to another. */
  fh_quat_between: (returned: Address, from: Address, to: Address) => void;
  /** Turns by `first`, then by `second`. */
  fh_quat_multiply: (returned: Address, second: Address, first: Address) => void;
  fh_quat_inverse: (returned: Address, rotation: Address) => void;
  /** Blends the short way round: `from` at 0, `to` at 1. */
  fh_quat_blend: (returned: Address, from: Address, to: Address, share: number) => void;
  fh_quat_rotate: (returned: Address, rotation: Address, vector: Address) => void;
  fh_default_world_def: (returned: Address) => void;
  /**
   * What a binding calls in place of fh_world_create, with the values of FH_LAYOUT_VERSION and FH_STRUCT_BYTES that it
   * was made from. With zero for `struct_bytes`, only the version is compared.
   */
  fh_world_create_checked: (def: Address, layoutVersion: number, structBytes: number, world: Address) => number;
  /** Destroys all that is in the world too. Null is allowed. */
  fh_world_destroy: (world: Address) => void;
  /**
   * Makes a world of one worker that has this one's colliders as they are now, with the same keys, and no movers. The
   * two share the shapes and the allocator, so destroy either only when you could change both. A collider's `shape` is
   * still an id of the first.
   */
  fh_world_copy_colliders: (world: Address, copy: Address) => number;
  /** Which field the last failed call refused, and why. Empty until one fails. */
  fh_world_error: (world: Address) => Address;
  /** The instruction set in use: never FH_SIMD_BEST. */
  fh_world_simd: (world: Address) => number;
  fh_default_mesh_def: (returned: Address) => void;
  fh_default_hull_def: (returned: Address) => void;
  fh_default_box_def: (returned: Address) => void;
  fh_default_height_field_def: (returned: Address) => void;
  fh_shape_create_mesh: (world: Address, def: Address, shape: Address) => number;
  fh_shape_create_hull: (world: Address, def: Address, shape: Address) => number;
  fh_shape_create_box: (world: Address, def: Address, shape: Address) => number;
  fh_shape_create_height_field: (world: Address, def: Address, shape: Address) => number;
  /** Ends the id. Colliders that use the shape keep it until the last of them is destroyed. */
  fh_shape_destroy: (world: Address, shape: Address) => number;
  fh_shape_get_info: (world: Address, shape: Address, info: Address) => number;
  /**
   * Copies all the triangles, in the order that contacts number them. A solid's are anticlockwise from outside. Those
   * of a hole are single points. `capacity` must be at least the shape's triangle_count.
   */
  fh_shape_get_triangles: (world: Address, shape: Address, triangles: Address, capacity: number) => number;
  fh_default_collider_def: (returned: Address) => void;
  /** `collider` may be null if you do not need the id. */
  fh_collider_create: (world: Address, def: Address, collider: Address) => number;
  fh_collider_destroy: (world: Address, collider: Address) => number;
  fh_collider_find: (world: Address, key: bigint, collider: Address) => number;
  /** Sets where the next tick takes the collider. On its way there it carries and pushes. */
  fh_collider_move: (world: Address, collider: Address, position: Address, rotation: Address) => number;
  /** Puts the collider there now, and cancels a move. It neither carries nor pushes. */
  fh_collider_teleport: (world: Address, collider: Address, position: Address, rotation: Address) => number;
  fh_collider_get_state: (world: Address, collider: Address, state: Address) => number;
  fh_collider_get_settings: (world: Address, collider: Address, settings: Address) => number;
  fh_collider_set_settings: (world: Address, collider: Address, settings: Address) => number;
  fh_default_camera: (returned: Address) => void;
  /** At eye height, with no distance, a short glide, and the whole range of pitch. */
  fh_default_first_person_camera: (returned: Address) => void;
  /** Adds to the angles. A positive yaw turns left, as a character's does, and a positive pitch looks up. */
  fh_camera_turn: (camera: Address, yaw: number, pitch: number) => number;
  /** Sets `view`, for a frame of `dt` seconds. With a null world nothing is in the way. */
  fh_camera_update: (camera: Address, world: Address, feet: Address, dt: number) => number;
  /**
   * The `move` for a character's input: level, and no longer than 1. It takes any camera's forward and the character's
   * up. If the two are in line, or a value is not finite, the move is zero.
   */
  fh_camera_relative_move: (returned: Address, forward: Address, up: Address, stick: Address) => void;
  /** Zero within `dead_zone` of the centre, and from there rising evenly to a length of 1, in the same direction. */
  fh_stick_apply_dead_zone: (returned: Address, stick: Address, deadZone: number) => void;
  /**
   * Begins a tick of `dt` seconds. Takes each collider to where fh_collider_move sent it, carrying and pushing the
   * movers, then notes where the movers are: until the next tick, that is where they block each other.
   */
  fh_world_begin_tick: (world: Address, dt: number) => number;
  /**
   * Frees each new or teleported mover from what it overlaps, and stands it on the ground if it was put there. The next
   * tick or move does this too; call it to see the result before then.
   */
  fh_world_settle: (world: Address) => number;
  fh_default_mover_def: (returned: Address) => void;
  fh_default_move: (returned: Address) => void;
  fh_mover_create: (world: Address, def: Address, mover: Address) => number;
  /** Destroys its character too, if it has one. */
  fh_mover_destroy: (world: Address, mover: Address) => number;
  fh_mover_find: (world: Address, key: bigint, mover: Address) => number;
  /** May be called any number of times in a tick. `result` may be null. */
  fh_mover_move: (world: Address, mover: Address, move: Address, result: Address) => number;
  /**
   * What a move would give, without making it. It uses one worker's scratch memory: pass 0, or in a mode the worker of
   * its step. Calls that overlap in time need different workers and different movers.
   */
  fh_mover_try_move: (world: Address, mover: Address, move: Address, worker: number, result: Address) => number;
  /** Puts the feet there, with no regard for what lies between. */
  fh_mover_teleport: (world: Address, mover: Address, position: Address) => number;
  /**
   * Changes the one setting, cheaply enough for every step. On a sharp turn, or with no room for the head, the capsule
   * curls into a ball about its foot, and grows again as room allows.
   */
  fh_mover_set_up: (world: Address, mover: Address, up: Address) => number;
  /**
   * From now on the collider carries and turns the mover, in the air too, unless it stands on other ground that moves.
   * It may be a trigger. Walls still block the mover, and a teleport does not detach it.
   */
  fh_mover_attach: (world: Address, mover: Address, collider: Address) => number;
  /** In the air it keeps the velocity that it was carried at. */
  fh_mover_detach: (world: Address, mover: Address) => number;
  /** Sets what carries it through the air until it lands. Call it after a teleport, which clears that. */
  fh_mover_set_carried_velocity: (world: Address, mover: Address, velocity: Address) => number;
  fh_mover_get_state: (world: Address, mover: Address, state: Address) => number;
  /** The result of the last move, with the state as it is now. */
  fh_mover_get_result: (world: Address, mover: Address, result: Address) => number;
  fh_mover_get_settings: (world: Address, mover: Address, settings: Address) => number;
  fh_mover_set_settings: (world: Address, mover: Address, settings: Address) => number;
  /**
   * Begins a tick, then steps every character. It gives the same bits as fh_world_begin_tick followed by
   * fh_character_step for each one, in any order.
   */
  fh_world_step: (world: Address, dt: number) => number;
  /**
   * Worlds that have the same keys and history have the same hash. Worlds that have the same hash, and are given the
   * same calls from their next tick on, have the same future. What only animates is left out: the `animation` settings,
   * and the clip that plays and its phase.
   */
  fh_world_hash: (world: Address) => bigint;
  fh_default_character_def: (returned: Address) => void;
  fh_default_character_input: (returned: Address) => void;
  /**
   * The jump.speed and air.gravity that reach `height` after `time_to_apex` seconds. Zeros unless both are positive.
   */
  fh_jump_arc_for: (returned: Address, height: number, timeToApex: number) => void;
  fh_character_create: (world: Address, def: Address, character: Address) => number;
  fh_character_destroy: (world: Address, character: Address) => number;
  fh_character_find: (world: Address, key: bigint, character: Address) => number;
  /** Each character has a mover, which is what contacts name. These go from one to the other. */
  fh_character_get_mover: (world: Address, character: Address, mover: Address) => number;
  fh_mover_get_character: (world: Address, mover: Address, character: Address) => number;
  fh_character_set_input: (world: Address, character: Address, input: Address) => number;
  /**
   * Steps one character, any number of times in a tick. Only fh_world_begin_tick carries it. A puppet stays where it
   * is, and animates by the velocity that it was given and by the water or ladder that it is in.
   */
  fh_character_step: (world: Address, character: Address, dt: number) => number;
  fh_character_get_state: (world: Address, character: Address, state: Address) => number;
  fh_character_get_events: (world: Address, character: Address, events: Address) => number;
  fh_character_get_settings: (world: Address, character: Address, settings: Address) => number;
  fh_character_set_settings: (world: Address, character: Address, settings: Address) => number;
  /** Keeps the character's own velocity. This is how a puppet is placed. */
  fh_character_teleport: (world: Address, character: Address, position: Address) => number;
  /** An upward part takes it off the ground. */
  fh_character_set_velocity: (world: Address, character: Address, velocity: Address) => number;
  /** A change of velocity that neither the response time, the speed cap nor the ground swallows. */
  fh_character_add_impulse: (world: Address, character: Address, impulse: Address) => number;
  /** Ends its velocity, its knock-back, and the velocity that it keeps from a platform that it has left. */
  fh_character_stop: (world: Address, character: Address) => number;
  /** Gives back all of its air jumps, as a landing does. */
  fh_character_refill_air_jumps: (world: Address, character: Address) => number;
  /** These four are as the mover's. Attach it to a seat, or to a ship so that jumps aboard do not drift as it turns. */
  fh_character_attach: (world: Address, character: Address, collider: Address) => number;
  fh_character_detach: (world: Address, character: Address) => number;
  fh_character_set_carried_velocity: (world: Address, character: Address, velocity: Address) => number;
  fh_character_set_up: (world: Address, character: Address, up: Address) => number;
  fh_character_set_yaw: (world: Address, character: Address, yaw: number) => number;
  fh_character_set_respawn_point: (world: Address, character: Address, point: Address) => number;
  fh_default_clock: (returned: Address) => void;
  /** Adds a frame of `frame_time` seconds, and gives the number of ticks that are now due. */
  fh_clock_advance: (clock: Address, frameTime: number, ticks: Address) => number;
  /** The `dt` to step with. 0 for a null clock or one with no rate. */
  fh_clock_tick_time: (clock: Address) => number;
  /** The share for fh_pos_blend and fh_quat_blend. 0 for a null clock. */
  fh_clock_blend: (clock: Address) => number;
  /** `from` at 0, `to` at 1. */
  fh_pos_blend: (returned: Address, from: Address, to: Address, share: number) => void;
  fh_default_filter: (returned: Address) => void;
  fh_default_ray: (returned: Address) => void;
  fh_default_capsule: (returned: Address) => void;
  /** The casts that give one hit give the nearest, or FH_ERROR_NOT_FOUND if the way is clear. */
  fh_world_cast_ray: (world: Address, ray: Address, filter: Address, hit: Address) => number;
  /**
   * Gives the nearest `capacity` hits in order: each place where the ray crosses a mesh or enters a solid or a mover.
   */
  fh_world_cast_ray_all: (world: Address, ray: Address, filter: Address, hits: Address, capacity: number, count: Address) => number;
  fh_world_cast_sphere: (world: Address, sphere: Address, path: Address, filter: Address, hit: Address) => number;
  fh_world_cast_capsule: (world: Address, capsule: Address, path: Address, filter: Address, hit: Address) => number;
  fh_default_box: (returned: Address) => void;
  fh_default_probe: (returned: Address) => void;
  /** FH_ERROR_NOT_FOUND if every ray misses. */
  fh_world_probe_ground: (world: Address, probe: Address, filter: Address, result: Address) => number;
  fh_default_hull: (returned: Address) => void;
  /**
   * These give one overlap for each collider or mover, up to `capacity`, in the order that breaks ties. To touch,
   * within a millionth of the body's size, is not to overlap. `up` is the vertical for way_up; a capsule's is its own.
   */
  fh_world_overlap_box: (world: Address, box: Address, up: Address, filter: Address, overlaps: Address, capacity: number, count: Address) => number;
  fh_world_overlap_hull: (world: Address, hull: Address, up: Address, filter: Address, overlaps: Address, capacity: number, count: Address) => number;
  fh_world_overlap_capsule: (world: Address, capsule: Address, filter: Address, overlaps: Address, capacity: number, count: Address) => number;
  /** Whether the capsule overlaps nothing. */
  fh_world_capsule_fits: (world: Address, capsule: Address, filter: Address, fits: Address) => number;
  /**
   * The nearest place for its feet at which it fits, or FH_ERROR_NOT_FOUND if there is none within `max_distance`. The
   * place may be in the air, or beyond a thin wall. The search is bounded, so in clutter it can miss a snug gap.
   */
  fh_world_find_room: (world: Address, capsule: Address, maxDistance: number, filter: Address, feet: Address) => number;
  /**
   * The same for a mover's capsule, as tall as it is now, with its feet at `position`. They mind only what would block
   * it, which a one-way surface does not.
   */
  fh_mover_fits: (world: Address, mover: Address, position: Address, fits: Address) => number;
  fh_mover_find_room: (world: Address, mover: Address, position: Address, maxDistance: number, feet: Address) => number;
  /** Gives each of the colliders' triangles that touches a box, and perhaps some near it, in no fixed order. */
  fh_world_visit_triangles: (world: Address, lower: Address, upper: Address, filter: Address, visit: number, context: Address) => number;
  fh_default_debug_draw: (returned: Address) => void;
  /** Draws what the filter accepts. Here a null filter accepts triggers too. */
  fh_world_draw: (world: Address, draw: Address, filter: Address) => number;
  /** Zero for a group that does not exist. */
  fh_field_count: (group: number) => number;
  /** FH_ERROR_NOT_FOUND from that count on. Later releases add fields, so keep names and not indices. */
  fh_field_at: (group: number, index: number, field: Address) => number;
  /** By its name, or else by its scene key. So do all the functions below. */
  fh_field_find: (group: number, name: Address, field: Address) => number;
  /** Such as "m/s". Empty for FH_UNIT_NONE and FH_UNIT_BITS. */
  fh_unit_symbol: (unit: number) => Address;
  /**
   * These read and write a struct of your own, which must be that of the group. They give FH_ERROR_NOT_FOUND for an
   * unknown name, and FH_ERROR_INVALID for a `count` that is not the field's, a value out of its range, or a fraction
   * for a whole number.
   */
  fh_field_get: (group: number, object: Address, name: Address, values: Address, count: number) => number;
  fh_field_set: (group: number, object: Address, name: Address, values: Address, count: number) => number;
  /** The same for one setting of something in a world. Setting it is as setting all of them with that one changed. */
  fh_character_get_field: (world: Address, character: Address, name: Address, values: Address, count: number) => number;
  fh_character_set_field: (world: Address, character: Address, name: Address, values: Address, count: number) => number;
  fh_mover_get_field: (world: Address, mover: Address, name: Address, values: Address, count: number) => number;
  fh_mover_set_field: (world: Address, mover: Address, name: Address, values: Address, count: number) => number;
  fh_collider_get_field: (world: Address, collider: Address, name: Address, values: Address, count: number) => number;
  fh_collider_set_field: (world: Address, collider: Address, name: Address, values: Address, count: number) => number;
  /**
   * Saves every collider as it is now. `name` is the level's own and may be null. Colliders that `named` leaves out get
   * an empty name. Sets `size` to the bytes that the level takes, and with null `bytes` does only that. If `capacity`
   * is less, it gives FH_ERROR_CAPACITY and writes nothing.
   */
  fh_level_save: (world: Address, name: Address, named: Address, namedCount: number, bytes: Address, capacity: number, size: Address) => number;
  /**
   * Reads only the start of a level. Gives FH_ERROR_BAD_LEVEL if it is none, is cut short or is of a later version;
   * fh_level_load then says which.
   */
  fh_level_get_info: (bytes: Address, size: number, info: Address) => number;
  fh_default_level_placement: (returned: Address) => void;
  /**
   * Adds a level's shapes and colliders to a world. A null `placement` leaves them where they were saved. Unless it is
   * null, `colliders` gets each collider in order of its saved key, with a name that points into `bytes`; `capacity`
   * must then be at least the level's collider_count. The shapes have ids until you destroy them, and the world keeps
   * no pointer to `bytes`. Gives FH_ERROR_BAD_LEVEL for damaged bytes, and FH_ERROR_DUPLICATE_KEY if a key is taken.
   */
  fh_level_load: (world: Address, bytes: Address, size: number, placement: Address, colliders: Address, capacity: number) => number;
  /**
   * Tells whether two worlds have the same level, however each was built. It covers the key and shape of every
   * collider, and the pose and settings of the fixed ones, so play does not change it. It finds accidents, and is no
   * signature.
   */
  fh_level_id: (world: Address) => bigint;
  fh_default_mode_def: (returned: Address) => void;
  /** Offers the mode to every character of the world, for as long as the world lasts. */
  fh_world_add_mode: (world: Address, def: Address) => number;
  /** These copy a character's state for one mode, between steps. `size` must be that mode's state_size. */
  fh_character_get_mode_state: (world: Address, character: Address, key: number, state: Address, size: number) => number;
  fh_character_set_mode_state: (world: Address, character: Address, key: number, state: Address, size: number) => number;
  /**
   * For callbacks: the nearest collider's face within 20 degrees of upright and within `reach` of the capsule, toward
   * `direction`, or all round if that is zero. The hit's normal is made level, and its distance is the gap.
   * FH_ERROR_NOT_FOUND if there is none.
   */
  fh_mode_find_wall: (step: Address, direction: Address, reach: number, wall: Address) => number;
  /**
   * Reads Godot's suffixes, such as Floor-col, and Unreal's prefixes, such as UCX_Rock, and gives a role for each node.
   * Pass all the nodes of a file at once, since one name can change what others mean. A null `allocator` means malloc.
   */
  fh_collider_names_read: (nodes: Address, count: number, allocator: Address, roles: Address) => number;
  /**
   * The clip with this name, or FH_NO_INDEX. It may lack an armature's prefix, as "Run" does for "Armature|Run", and
   * letter case matters only where two clips differ in nothing else.
   */
  fh_clip_find: (names: Address, count: number, name: Address) => number;
  /**
   * Chooses a clip for each animation state by the words in the clips' names. `clips` has FH_ANIMATION_COUNT entries,
   * by fh_animation: set each to FH_NO_INDEX, or to a clip of your own choice, which is kept. Where no name fits, a
   * similar state's clip stands in, or the entry stays FH_NO_INDEX. `unmatched` gets the bit 1 << state for each such
   * state, and may be null.
   */
  fh_clips_choose: (names: Address, count: number, clips: Address, unmatched: Address) => number;
  fh_default_platform_motion: (returned: Address) => void;
  /**
   * Where the platform is at a time. Give the time at which the next tick ends, and pass the pose to fh_collider_move.
   */
  fh_platform_pose: (motion: Address, seconds: number, pose: Address) => number;
  /**
   * The seconds that one round takes, once the delay is over. Zero if it is still or has a velocity. If it both spins
   * and travels, this is the fewest trips in which it makes nearly whole turns, or else a few trips.
   */
  fh_platform_period: (motion: Address) => number;
  /**
   * The events since this tick began, in order of the mover's key, then of the trigger's, then of time. It writes the
   * first `capacity`, and `count` says how many that is. With null `events`, `count` says how many there are. A mover
   * that was destroyed has none.
   */
  fh_world_get_trigger_events: (world: Address, events: Address, capacity: number, count: Address) => number;
  /** The first `capacity` of the triggers that a mover is in, in order of key. */
  fh_mover_get_triggers: (world: Address, mover: Address, triggers: Address, capacity: number, count: Address) => number;
  fh_default_server_def: (returned: Address) => void;
  /** Build the level and add your modes first: clients are compared with the world as it is now. */
  fh_server_create: (world: Address, def: Address, server: Address) => number;
  /** Call it before you destroy the world, which it leaves as it is. Null is allowed. */
  fh_server_destroy: (server: Address) => void;
  /**
   * Takes a packet. `connection` is any number that your transport has for its sender. A bad packet is no error: it is
   * counted and dropped.
   */
  fh_server_receive: (server: Address, connection: number, bytes: Address, size: number) => number;
  /**
   * Call it in place of fh_world_step, tick_rate times a second. It gives each player's character one input. Whatever
   * you changed in the world's characters, movers and colliders since the last step goes to the clients.
   */
  fh_server_step: (server: Address) => number;
  /** Gives the next packet to send, or FH_ERROR_NOT_FOUND. `capacity` must be at least the packet_size. */
  fh_server_next_packet: (server: Address, connection: Address, bytes: Address, capacity: number, size: Address) => number;
  /**
   * Gives the next event, or FH_ERROR_NOT_FOUND. A player who leaves before its joining is read has neither event.
   * While many are left unread, nobody else can join.
   */
  fh_server_next_event: (server: Address, event: Address) => number;
  fh_server_get_state: (server: Address, state: Address) => number;
  /** Call it when your transport loses a connection, or as you close one. */
  fh_server_disconnect: (server: Address, connection: number) => number;
  /**
   * Gives the player a character to steer, or none for an id of zeros. Another player who had it becomes a spectator. A
   * client sets only an input's move, facing, jump, crouch, sprint, drop_through, buttons and axes. The other fields
   * keep what you give them with fh_character_set_input.
   */
  fh_server_set_character: (server: Address, connection: number, character: Address) => number;
  /**
   * From now on the client is told only of its own character and of the characters and movers with these keys, at any
   * distance. With null `keys`, view_distance decides again.
   */
  fh_server_set_relevant: (server: Address, connection: number, keys: Address, count: number) => number;
  fh_server_get_player: (server: Address, connection: number, state: Address) => number;
  /**
   * Lag compensation. These cast as query.h does, at the world as the player saw it when it made the input of the last
   * step. They pass through its own character and through those that its client does not have.
   */
  fh_server_cast_ray: (server: Address, connection: number, ray: Address, filter: Address, hit: Address) => number;
  fh_server_cast_sphere: (server: Address, connection: number, sphere: Address, path: Address, filter: Address, hit: Address) => number;
  fh_server_cast_capsule: (server: Address, connection: number, capsule: Address, path: Address, filter: Address, hit: Address) => number;
  fh_default_client_def: (returned: Address) => void;
  /**
   * The world has the server's level and modes. The client creates and destroys the characters, with the server's keys,
   * and switches off any collider that is not fixed and that the server lacks.
   */
  fh_client_create: (world: Address, def: Address, client: Address) => number;
  /** Call it before you destroy the world. It destroys the characters that the server sent. Null is allowed. */
  fh_client_destroy: (client: Address) => void;
  /** Takes a packet. A bad one is no error: it is counted and dropped. */
  fh_client_receive: (client: Address, bytes: Address, size: number) => number;
  /**
   * Call it once in each frame, with the real seconds since the last. It brings the world up to date with what has
   * arrived, and says how many times to call fh_client_step now.
   */
  fh_client_advance: (client: Address, frameTime: number, ticks: Address) => number;
  /**
   * Predicts one tick, or gives FH_ERROR_INVALID if none is due. The input is rounded as the server will round it: the
   * directions of `move` and `facing` to 1/1024 of a turn, the length of `move` to 1/127, and each axis to 1/4096,
   * between -8 and 8. `data` is up to FH_MAX_INPUT_DATA bytes of your own for the server, or null.
   */
  fh_client_step: (client: Address, input: Address, data: Address, size: number) => number;
  /** Gives the next packet to send, or FH_ERROR_NOT_FOUND. `capacity` must be at least FH_MAX_PACKET_SIZE. */
  fh_client_next_packet: (client: Address, bytes: Address, capacity: number, size: Address) => number;
  fh_client_get_state: (client: Address, state: Address) => number;
  /** A sentence that names the releases or the levels that differ, or says that the server is full. Otherwise empty. */
  fh_client_refusal: (client: Address) => Address;
  /** FH_ERROR_NOT_FOUND if there has been none. */
  fh_client_get_desync: (client: Address, desync: Address) => number;
  /** Writes the first `capacity` poses of all that the server has sent, and `count` says how many that is. */
  fh_client_get_poses: (client: Address, poses: Address, capacity: number, count: Address) => number;
  /** FH_ERROR_NOT_FOUND for a character that the server did not send. */
  fh_client_get_pose: (client: Address, character: Address, drawn: Address) => number;
  /** Where to draw a collider, so that those who stand on it are drawn on it. */
  fh_client_get_collider_pose: (client: Address, collider: Address, drawn: Address) => number;
  /**
   * Gives what has happened to a character in the picture, or FH_ERROR_NOT_FOUND. Each event is given once, however
   * often its tick is replayed.
   */
  fh_client_next_event: (client: Address, event: Address) => number;
  /**
   * Gives the next time that a character or a mover in the picture entered or left a trigger, or FH_ERROR_NOT_FOUND.
   * Each is given once, and for one mover and one trigger they alternate, beginning with FH_TRIGGER_ENTERED. If a
   * predicted one turns out not to have happened, the opposite one follows. A mover that the client loses has no more.
   */
  fh_client_next_trigger_event: (client: Address, event: Address) => number;
  fh_default_survey_def: (returned: Address) => void;
  /**
   * Takes the colliders as they are now, and changes nothing that the world does. The survey uses the world's allocator
   * and shares its shapes, so create and destroy it only when you could change the world. Either may outlive the other.
   */
  fh_survey_create: (world: Address, def: Address, survey: Address) => number;
  /** Null is allowed. Destroy its routes first. */
  fh_survey_destroy: (survey: Address) => void;
  /** Does a short stretch of the work. `info` may be null. */
  fh_survey_advance: (survey: Address, info: Address) => number;
  /** Ends the work, and keeps what has been found. */
  fh_survey_stop: (survey: Address) => number;
  fh_survey_get_info: (survey: Address, info: Address) => number;
  fh_survey_get_place: (survey: Address, index: number, place: Address) => number;
  fh_survey_get_link: (survey: Address, index: number, link: Address) => number;
  /**
   * The jumps, drops, ladders, mantles and pads that routes use, that have a margin and join fixed ground. Of those of
   * a kind whose starts and ends are both within `separation` metres, one is kept. It writes the first `capacity`, and
   * `count` says how many that is. With null `links`, `count` says how many there are.
   */
  fh_survey_get_off_mesh_links: (survey: Address, separation: number, links: Address, capacity: number, count: Address) => number;
  fh_survey_get_finding: (survey: Address, index: number, finding: Address) => number;
  /** In the order of the def's goals. */
  fh_survey_get_goal: (survey: Address, index: number, goal: Address) => number;
  /**
   * The input for each tick, from tick 0, that takes a new character to a finding or a goal. `start` says from which of
   * the def's starts, and may be null. It sets `count` to the ticks, and with null `inputs` does only that. If
   * `capacity` is less, it gives FH_ERROR_CAPACITY. The way is exact but halting: fh_route_set_proof gives a smooth
   * one.
   */
  fh_survey_get_proof: (survey: Address, proof: number, inputs: Address, capacity: number, count: Address, start: Address) => number;
  /**
   * Brings the map that routes use up to date with the colliders that have been added, moved, changed or removed. It
   * works until it has done `budget` steps' worth, and at least one small piece; routes may be used between calls.
   * `settled` says whether nothing is left to do, and may be null. Places, links, findings and goals stay as surveyed.
   */
  fh_survey_update: (survey: Address, world: Address, budget: number, settled: Address) => number;
  /**
   * As fh_world_save. The bytes are the same on every platform. They hold the map, the findings and the goals, but of
   * the places and links only those that these need. Gives FH_ERROR_INVALID once fh_survey_update has changed the map.
   */
  fh_survey_save: (survey: Address, bytes: Address, capacity: number, size: Address) => number;
  /**
   * As fh_survey_create, but with the work done. Gives FH_ERROR_BAD_SNAPSHOT if the bytes are damaged or stale: the
   * colliders, the release or the def are not those that they were made with. The budgets and workers may differ.
   */
  fh_survey_load: (world: Address, def: Address, bytes: Address, size: number, survey: Address) => number;
  /** The survey must have ended, and must outlive the route. A new route has no goal, and so no way. */
  fh_route_create: (survey: Address, route: Address) => number;
  /** Null is allowed. */
  fh_route_destroy: (route: Address) => void;
  fh_default_route_rules: (returned: Address) => void;
  fh_route_get_rules: (route: Address, rules: Address) => number;
  fh_route_set_rules: (route: Address, rules: Address) => number;
  /** A metre of floor that has this material then counts as `cost` metres, from 1 to FH_MAX_ROUTE_COST. */
  fh_route_set_material_cost: (route: Address, material: number, cost: number) => number;
  /** Writes the first `capacity` corners; `corners` may be null if that is 0. FH_ERROR_NOT_FOUND if there is no way. */
  fh_route_find_path: (route: Address, world: Address, tick: bigint, from: Address, to: Address, corners: Address, capacity: number, path: Address) => number;
  /**
   * Of all that can be reached from `from`, the point that is nearest to `point`. This and the next give
   * FH_ERROR_NOT_FOUND if `from` is not on the map.
   */
  fh_route_find_nearest: (route: Address, world: Address, tick: bigint, from: Address, point: Address, nearest: Address) => number;
  /**
   * A point that can be reached from `from`, and is within `radius` metres of it. The same seed gives the same point,
   * and over many seeds the points spread evenly.
   */
  fh_route_find_random: (route: Address, world: Address, tick: bigint, from: Address, radius: number, seed: bigint, point: Address) => number;
  /** Whether a straight walk keeps to open floor, about a radius or more from every wall and drop. */
  fh_route_is_walk_clear: (route: Address, from: Address, to: Address, clear: Address) => number;
  /**
   * Followers stop within `distance` metres of the goal, or as near as they can stand. It is cheap, so call it on every
   * tick to chase. Gives FH_ERROR_NOT_FOUND, and keeps the last goal, if the survey has reached no floor at this one or
   * a jump below it.
   */
  fh_route_set_goal: (route: Address, world: Address, tick: bigint, goal: Address, distance: number) => number;
  /** Leads to a finding or a goal of the survey. For a fall, a follower has arrived once it is out of the level. */
  fh_route_set_proof: (route: Address, proof: number) => number;
  /**
   * Call it once before each tick, and give the character the input. Gives FH_ERROR_INVALID for a character that cannot
   * go where the surveyed one did: fh_route_find_misfit says why.
   */
  fh_route_steer: (route: Address, world: Address, tick: bigint, character: Address, follower: Address, steering: Address) => number;
  /** The name of a setting, such as "radius", in which these are less able than the survey's. Null if there is none. */
  fh_route_find_misfit: (route: Address, settings: Address) => Address;
  /** The survey's link from a place that leads best toward the goal. FH_ERROR_NOT_FOUND if none leads nearer. */
  fh_route_get_next_link: (route: Address, place: number, link: Address) => number;
  /** The nearest place that a character with its feet at `position` could walk to, or FH_ERROR_NOT_FOUND. */
  fh_survey_find_place: (survey: Address, world: Address, tick: bigint, position: Address, place: Address) => number;
  /**
   * Each of these sets `size` to the bytes that the snapshot takes. With null `bytes` it does only that. If `capacity`
   * is less, it gives FH_ERROR_CAPACITY and writes nothing.
   */
  fh_world_save: (world: Address, bytes: Address, capacity: number, size: Address) => number;
  fh_character_save: (world: Address, character: Address, bytes: Address, capacity: number, size: Address) => number;
  /** With its character, if it has one. */
  fh_mover_save: (world: Address, mover: Address, bytes: Address, capacity: number, size: Address) => number;
  /**
   * These create and destroy nothing. They give FH_ERROR_BAD_SNAPSHOT, and change nothing, if the bytes are damaged, or
   * are not of this world: one with colliders of the same keys and shapes, the same fixed ones, and movers of the same
   * keys. Where a snapshot names something that had been destroyed, its id comes back as zeros.
   */
  fh_world_restore: (world: Address, bytes: Address, size: number) => number;
  /** The key must be the character's own, and the colliders that it stood on or was crushed by must exist. */
  fh_character_restore: (world: Address, character: Address, bytes: Address, size: number) => number;
  fh_mover_restore: (world: Address, mover: Address, bytes: Address, size: number) => number;
  /**
   * For worlds that stream: these restore all that still applies, and list the rest. `count` says how many mismatches
   * there are, of which the first `capacity` are written; `mismatches` may be null. They still refuse damaged bytes, a
   * snapshot of another character, and a world's snapshot of version 1 whose keys or shapes differ.
   */
  fh_world_restore_partial: (world: Address, bytes: Address, size: number, mismatches: Address, capacity: number, count: Address) => number;
  fh_character_restore_partial: (world: Address, character: Address, bytes: Address, size: number, mismatches: Address, capacity: number, count: Address) => number;
  fh_mover_restore_partial: (world: Address, mover: Address, bytes: Address, size: number, mismatches: Address, capacity: number, count: Address) => number;
  fh_default_start_def: (returned: Address) => void;
  /**
   * Chooses open floor, and prefers it low, central and with room to jump. It keeps clear of water, movers, conveyors,
   * launch pads and colliders that are moving. It walks a mover of its own, and leaves the world as it was. A null
   * `def` means the default.
   */
  fh_world_find_start: (world: Address, def: Address, start: Address) => number;
  pointer_to_fh_allocator_allocate: () => Address;
  pointer_to_fh_allocator_release: () => Address;
  pointer_to_fh_task_fn: () => Address;
  pointer_to_fh_parallel_for_fn: () => Address;
  pointer_to_fh_filter_fn: () => Address;
  pointer_to_fh_world_triangle_fn: () => Address;
  pointer_to_fh_debug_fn: () => Address;
  pointer_to_fh_mode_update_fn: () => Address;
  pointer_to_fh_mode_begins_fn: () => Address;
  pointer_to_fh_mode_move_fn: () => Address;
  pointer_to_fh_mode_ends_fn: () => Address;
  pointer_to_fh_tick_fn: () => Address;
  pointer_to_fh_survey_pose_fn: () => Address;
  pointer_to_fh_survey_step_fn: () => Address;
}

/** What the module imports. Each has a pointer_to_ function, to give it to the library. */
export interface Callbacks {
  /** Aligned as malloc's is. Returns null on failure. */
  fh_allocator_allocate: (size: number, context: Address) => Address;
  fh_allocator_release: (memory: Address, size: number, context: Address) => void;
  /** Does the items from `begin` up to, but not including, `end`. */
  fh_task_fn: (task: Address, begin: number, end: number, worker: number) => void;
  /**
   * Your job system. Call `run` on ranges that cover the items 0 to `count` once each, in any order and on any threads,
   * and return when all are done. Calls that overlap in time need different values of `worker`, below worker_count.
   */
  fh_parallel_for_fn: (run: number, task: Address, count: number, context: Address) => void;
  /**
   * Returns whether the query should see a collider or a mover; the other id is zeros. It may be asked more than once,
   * in any order, and about things that are near but not hit. It may read the world, but not change it.
   */
  fh_filter_fn: (collider: Address, mover: Address, context: Address) => number;
  /** It may read the world, but not change it. */
  fh_world_triangle_fn: (triangle: Address, context: Address) => void;
  /** It may read the world, but not change it. The items come in no fixed order. */
  fh_debug_fn: (item: Address, context: Address) => void;
  fh_mode_update_fn: (step: Address) => void;
  fh_mode_begins_fn: (step: Address) => number;
  fh_mode_move_fn: (step: Address, motion: Address) => void;
  fh_mode_ends_fn: (step: Address, parting: Address) => number;
  /**
   * Runs before each step of the world, on the server and on each client, where it runs again for each tick that is
   * replayed. Move your lifts here, and clients predict them exactly. What it does must depend only on `tick` and the
   * world. It must not create or destroy anything, or call the server or the client.
   */
  fh_tick_fn: (world: Address, tick: number, context: Address) => void;
  /** Where a body is after `tick` ticks. */
  fh_survey_pose_fn: (body: number, tick: bigint, position: Address, rotation: Address, context: Address) => void;
  /**
   * Stands in for fh_world_step, for a game with rules of its own, such as gravity zones. `world` is the survey's copy:
   * its colliders have the keys of yours but other ids, and `character` is alone in it. `tick` ticks have gone before.
   */
  fh_survey_step_fn: (world: Address, character: Address, tick: bigint, dt: number, context: Address) => void;
}

export const callbackNames = [
  "fh_allocator_allocate",
  "fh_allocator_release",
  "fh_task_fn",
  "fh_parallel_for_fn",
  "fh_filter_fn",
  "fh_world_triangle_fn",
  "fh_debug_fn",
  "fh_mode_update_fn",
  "fh_mode_begins_fn",
  "fh_mode_move_fn",
  "fh_mode_ends_fn",
  "fh_tick_fn",
  "fh_survey_pose_fn",
  "fh_survey_step_fn",
] as const;
