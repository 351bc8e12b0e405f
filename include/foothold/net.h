/* Netcode: a server that owns a world, and clients that predict it.
 *
 * Both ends take and give packets as bytes, and have no socket or clock. Packets may be lost, repeated or reordered.
 * A client sends only its inputs. The server passes on the inputs of the characters that each client can see, and
 * sends state only where the client could not have worked it out. Use each end on the thread that changes its world.
 * fh_world_error explains a call that fails. */
#ifndef FOOTHOLD_NET_H
#define FOOTHOLD_NET_H

#include "foothold/character.h"
#include "foothold/platform.h"
#include "foothold/query.h"
#include "foothold/trigger.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FH_MIN_PACKET_SIZE 256U  /* bytes */
#define FH_MAX_PACKET_SIZE 1400U /* bytes. A buffer of this size holds any packet. */
#define FH_MAX_INPUT_DATA 32U    /* bytes of your own with one input */
#define FH_MAX_LEVEL_NAME 63U    /* bytes */
#define FH_MAX_PLAYERS 65536U
#define FH_MAX_RELEVANT 256U          /* characters and movers that one client has at a time */
#define FH_MAX_SHARED_COLLIDERS 4096U /* that are not fixed, in a server's world */

typedef struct fh_server fh_server;
typedef struct fh_client fh_client;

/* Runs before each step of the world, on the server and on each client, where it runs again for each tick that is
 * replayed. Move your lifts here, and clients predict them exactly. What it does must depend only on `tick` and the
 * world. It must not create or destroy anything, or call the server or the client. */
typedef void (*fh_tick_fn)(fh_world *world, uint32_t tick, void *context);

/* One end's view of a connection. The counts are totals. */
typedef struct fh_net_stats {
    float round_trip; /* s, smoothed. */
    float loss;       /* The share of the other end's packets that did not arrive, over the last few seconds. */
    uint64_t bytes_sent, bytes_received;
    uint32_t damaged;       /* Packets that were dropped because their checksum or their content was wrong... */
    uint32_t late;          /* ...because a newer one had brought all that they held... */
    uint32_t repeated;      /* ...because they had arrived before... */
    uint32_t foreign;       /* ...or because they were of another program, connection or session. */
    uint32_t missed_inputs; /* Ticks in which the server stood in for an input that had not arrived. */
    uint32_t corrections;   /* Times that news from the server moved the player's own character. The client counts. */
    uint32_t desyncs;       /* Times that the client's hash differed from the server's, and it was sent all state. */
} fh_net_stats;

/* ---- The server ---- */

typedef struct fh_server_def {
    const char *level;      /* "". The level's name. A client with another name or other colliders is refused. */
    uint32_t tick_rate;     /* 60 ticks a second, from 10 to 240. Clients take it from the server. */
    uint32_t snapshot_rate; /* 20. About how many times a second each client is sent a packet. */
    uint32_t packet_size;   /* 1200 bytes. Neither end makes a larger packet. */
    uint32_t max_players;   /* 64 */
    float timeout;          /* 5 s of silence, after which the server drops a player and a client joins again. */
    float view_distance;    /* 0, which is no limit. m from a player's character within which others are relevant. */
    /* 2 m. A client draws characters this near its own where it predicts them. From three times as far, it draws them
     * where they really were a moment ago, and in between it blends the two times. With 0 all are drawn in the past. */
    float near_distance;
    float rewind_time;      /* 0.5 s, up to 1. Casts look no further into the past, and neither do clients. */
    fh_tick_fn before_step; /* Null. */
    void *context;
} fh_server_def;

typedef enum fh_server_event_kind {
    FH_PLAYER_JOINED = 0,
    FH_PLAYER_LEFT = 1 /* It was disconnected, timed out, or fell too far behind. Its character is still there. */
} fh_server_event_kind;

typedef struct fh_server_event {
    fh_server_event_kind kind;
    uint32_t connection;
    fh_character_id character; /* The one that a player who left had. Otherwise zeros. */
} fh_server_event;

/* A player as of the last step. */
typedef struct fh_player_state {
    fh_character_id character; /* Zeros for a spectator. */
    fh_character_input input;  /* What the step took from the client. */
    bool input_missed;         /* The input had not arrived, so this is a stand-in, with no data. */
    uint32_t data_size;
    uint8_t data[FH_MAX_INPUT_DATA]; /* Your own bytes, as the client sent them: check them. */
    fh_net_stats stats;
} fh_player_state;

typedef struct fh_server_state {
    uint32_t tick; /* Of the last step. The first is 1. */
    uint32_t player_count;
    uint32_t refusals;  /* Requests to join that came from another release or level, or found the server full. */
    fh_net_stats stats; /* The sums for all connections, past ones too. `round_trip` and `loss` are 0. */
} fh_server_state;

FH_API fh_server_def fh_default_server_def(void);
/* Build the level and add your modes first: clients are compared with the world as it is now. */
FH_API fh_result fh_server_create(fh_world *world, const fh_server_def *def, fh_server **server);
/* Call it before you destroy the world, which it leaves as it is. Null is allowed. */
FH_API void fh_server_destroy(fh_server *server);
/* Takes a packet. `connection` is any number that your transport has for its sender. A bad packet is no error: it is
 * counted and dropped. */
FH_API fh_result fh_server_receive(fh_server *server, uint32_t connection, const void *bytes, size_t size);
/* Call it in place of fh_world_step, tick_rate times a second. It gives each player's character one input. Whatever
 * you changed in the world's characters, movers and colliders since the last step goes to the clients. */
FH_API fh_result fh_server_step(fh_server *server);
/* Gives the next packet to send, or FH_ERROR_NOT_FOUND. `capacity` must be at least the packet_size. */
FH_API fh_result fh_server_next_packet(fh_server *server, uint32_t *connection, void *bytes, size_t capacity,
                                       size_t *size);
/* Gives the next event, or FH_ERROR_NOT_FOUND. A player who leaves before its joining is read has neither event.
 * While many are left unread, nobody else can join. */
FH_API fh_result fh_server_next_event(fh_server *server, fh_server_event *event);
FH_API fh_result fh_server_get_state(const fh_server *server, fh_server_state *state);

/* The calls from here on give FH_ERROR_NOT_FOUND for a connection that has no player. */

/* Call it when your transport loses a connection, or as you close one. */
FH_API fh_result fh_server_disconnect(fh_server *server, uint32_t connection);
/* Gives the player a character to steer, or none for an id of zeros. Another player who had it becomes a spectator.
 * A client sets only an input's move, facing, jump, crouch, sprint, drop_through, buttons and axes. The other fields
 * keep what you give them with fh_character_set_input. */
FH_API fh_result fh_server_set_character(fh_server *server, uint32_t connection, fh_character_id character);
/* From now on the client is told only of its own character and of the characters and movers with these keys, at any
 * distance. With null `keys`, view_distance decides again. */
FH_API fh_result fh_server_set_relevant(fh_server *server, uint32_t connection, const uint64_t *keys, uint32_t count);
FH_API fh_result fh_server_get_player(const fh_server *server, uint32_t connection, fh_player_state *state);

/* Lag compensation. These cast as query.h does, at the world as the player saw it when it made the input of the last
 * step. They pass through its own character and through those that its client does not have. */
FH_API fh_result fh_server_cast_ray(const fh_server *server, uint32_t connection, const fh_ray *ray,
                                    const fh_filter *filter, fh_hit *hit);
FH_API fh_result fh_server_cast_sphere(const fh_server *server, uint32_t connection, const fh_sphere *sphere,
                                       fh_vec3 path, const fh_filter *filter, fh_hit *hit);
FH_API fh_result fh_server_cast_capsule(const fh_server *server, uint32_t connection, const fh_capsule *capsule,
                                        fh_vec3 path, const fh_filter *filter, fh_hit *hit);

/* ---- The client ---- */

typedef struct fh_client_def {
    const char *level;      /* "". As the server's. */
    float input_margin;     /* 0.035 s by which inputs should reach the server early, on top of the link's jitter. */
    float correction_speed; /* 1 m/s. The fastest that the drawn character slides to where a correction put it. */
    float snap_distance;    /* 3 m. A larger correction is shown at once. */
    fh_tick_fn before_step; /* Null. The same function as the server's. */
    void *context;
} fh_client_def;

typedef enum fh_client_status {
    FH_CLIENT_JOINING = 0, /* At first, and after a timeout. It asks until the server answers. */
    FH_CLIENT_PLAYING = 1,
    FH_CLIENT_REFUSED = 2 /* For good. fh_client_refusal says why. */
} fh_client_status;

typedef struct fh_client_state {
    fh_client_status status;
    fh_character_id character; /* The player's own, in the client's world. Zeros until the server gives it one. */
    uint32_t tick_rate;        /* 0 until the server has answered. */
    uint32_t tick;             /* That the client's world is at. */
    uint32_t confirmed_tick;   /* The last that the server has told of. Later ones are predicted. */
    float blend;               /* As fh_clock_blend, for things of your own that you draw between the last two ticks. */
    uint32_t replayed_ticks;   /* In total. */
    fh_net_stats stats;
} fh_client_state;

/* How to draw a character or a mover in this frame: between ticks, and with corrections smoothed away. */
typedef struct fh_drawn_pose {
    uint64_t key;
    fh_character_id character; /* Zeros for a mover that has none. */
    fh_mover_id mover;
    bool own;     /* It is the player's character. */
    bool snapped; /* It has just appeared or teleported, so a camera should cut. */
    fh_pos position;
    fh_quat rotation; /* For a model that faces +Z with +Y up. */
    float height;
    float step_offset; /* m. Add it to the position, along the model's up, and stairs look smooth. */
    fh_animation animation;
    float animation_phase;
} fh_drawn_pose;

typedef struct fh_client_event {
    uint64_t key;
    fh_character_id character;
    bool own;
    uint32_t flags;     /* Bits of fh_event. */
    float impact_speed; /* With FH_EVENT_LANDED. */
} fh_client_event;

/* The last time that the client's hash differed from the server's. The server then sent all its state, and the client
 * compared the two. */
typedef struct fh_desync {
    uint32_t agreed_tick;   /* The last whose hashes were compared and agreed. */
    uint32_t tick;          /* The first whose hashes differed. */
    uint32_t compared_tick; /* That the values below are of. */
    bool of_collider;       /* The key is a collider's, and not a character's or a mover's. */
    uint64_t key;
    /* Such as "walk.speed" or "position". It is "missing" for what the client's world lacks, "shape" for a
     * collider of another shape, and "fixed", with a key of FH_KEY_AUTO, if the fixed colliders differ. It is empty if
     * the two agreed again by then. The text lasts as long as the program. */
    const char *field;
    double server_value, client_value; /* The first of the field's numbers that differs. */
} fh_desync;

FH_API fh_client_def fh_default_client_def(void);
/* The world has the server's level and modes. The client creates and destroys the characters, with the server's keys,
 * and switches off any collider that is not fixed and that the server lacks. */
FH_API fh_result fh_client_create(fh_world *world, const fh_client_def *def, fh_client **client);
/* Call it before you destroy the world. It destroys the characters that the server sent. Null is allowed. */
FH_API void fh_client_destroy(fh_client *client);
/* Takes a packet. A bad one is no error: it is counted and dropped. */
FH_API fh_result fh_client_receive(fh_client *client, const void *bytes, size_t size);
/* Call it once in each frame, with the real seconds since the last. It brings the world up to date with what has
 * arrived, and says how many times to call fh_client_step now. */
FH_API fh_result fh_client_advance(fh_client *client, double frame_time, uint32_t *ticks);
/* Predicts one tick, or gives FH_ERROR_INVALID if none is due. The input is rounded as the server will round it:
 * the directions of `move` and `facing` to 1/1024 of a turn, the length of `move` to 1/127, and each axis to 1/4096,
 * between -8 and 8. `data` is up to FH_MAX_INPUT_DATA bytes of your own for the server, or null. */
FH_API fh_result fh_client_step(fh_client *client, const fh_character_input *input, const void *data, size_t size);
/* Gives the next packet to send, or FH_ERROR_NOT_FOUND. `capacity` must be at least FH_MAX_PACKET_SIZE. */
FH_API fh_result fh_client_next_packet(fh_client *client, void *bytes, size_t capacity, size_t *size);
FH_API fh_result fh_client_get_state(const fh_client *client, fh_client_state *state);
/* A sentence that names the releases or the levels that differ, or says that the server is full. Otherwise empty. */
FH_API const char *fh_client_refusal(const fh_client *client);
/* FH_ERROR_NOT_FOUND if there has been none. */
FH_API fh_result fh_client_get_desync(const fh_client *client, fh_desync *desync);

/* Call these after the frame's steps. */

/* Writes the first `capacity` poses of all that the server has sent, and `count` says how many that is. */
FH_API fh_result fh_client_get_poses(const fh_client *client, fh_drawn_pose *poses, uint32_t capacity, uint32_t *count);
/* FH_ERROR_NOT_FOUND for a character that the server did not send. */
FH_API fh_result fh_client_get_pose(const fh_client *client, fh_character_id character, fh_drawn_pose *drawn);
/* Where to draw a collider, so that those who stand on it are drawn on it. */
FH_API fh_result fh_client_get_collider_pose(const fh_client *client, fh_collider_id collider, fh_pose *drawn);
/* Gives what has happened to a character in the picture, or FH_ERROR_NOT_FOUND. Each event is given once, however
 * often its tick is replayed. */
FH_API fh_result fh_client_next_event(fh_client *client, fh_client_event *event);
/* Gives the next time that a character or a mover in the picture entered or left a trigger, or FH_ERROR_NOT_FOUND.
 * Each is given once, and for one mover and one trigger they alternate, beginning with FH_TRIGGER_ENTERED. If a
 * predicted one turns out not to have happened, the opposite one follows. A mover that the client loses has no more. */
FH_API fh_result fh_client_next_trigger_event(fh_client *client, fh_trigger_event *event);

#ifdef __cplusplus
}
#endif

#endif
