/* Changes what a true server sends. The client goes on or joins again, and all that it draws is finite. */
#include "arena.h"
#include "forge.h"

#define TICKS 14U
#define PEOPLE 3U

/* So that the stream has entries of every kind. */
static void meddle(fh_world *world, const fh_character_id *people, uint32_t tick) {
    fh_collider_id lift;
    if (fh_collider_find(world, ARENA_LIFT, &lift) == FH_OK) {
        fh_collider_move(world, lift, (fh_pos){3, 0.1 * tick, 3}, fh_quat_from_euler(0, 0.1 * tick, 0));
    }
    fh_character_add_impulse(world, people[tick % PEOPLE], (fh_vec3){1, 0, 0});
    if (tick == TICKS - 4) {
        fh_character_destroy(world, people[1]);
        fh_collider_destroy(world, lift);
        arena_spawn(world, PEOPLE, PEOPLE + 1);
    }
}

static void play_frame(fh_client *client) {
    uint32_t count = 0;
    REQUIRE(fh_client_advance(client, (double)ARENA_DT, &count) == FH_OK);
    for (; count > 0; count--) {
        REQUIRE(fh_client_step(client, &(fh_character_input){.move.z = 1}, NULL, 0) == FH_OK);
    }
    fh_drawn_pose poses[8];
    REQUIRE(fh_client_get_poses(client, poses, 8, &count) == FH_OK);
    for (const fh_drawn_pose *drawn = poses; drawn < poses + count; drawn++) {
        REQUIRE(isfinite(drawn->position.x + drawn->position.y + drawn->position.z));
        REQUIRE(isfinite(drawn->rotation.w + drawn->height + drawn->step_offset + drawn->animation_phase));
    }
    fh_client_event event;
    for (count = 0; fh_client_next_event(client, &event) == FH_OK; count++) {
        REQUIRE(count < 1000);
    }
    fh_trigger_event crossing;
    for (count = 0; fh_client_next_trigger_event(client, &crossing) == FH_OK; count++) {
        REQUIRE(count < 10000);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fh_world *world = arena_create(PEOPLE);
    fh_world *predicted = arena_create(PEOPLE);
    fh_server_def server_def = fh_default_server_def();
    fh_client_def client_def = fh_default_client_def();
    fh_server *server = NULL;
    fh_client *client = NULL;
    REQUIRE(fh_server_create(world, &server_def, &server) == FH_OK);
    REQUIRE(fh_client_create(predicted, &client_def, &client) == FH_OK);
    fh_character_id people[PEOPLE];
    for (uint32_t i = 0; i < PEOPLE; i++) {
        people[i] = arena_spawn(world, i, PEOPLE);
    }
    feed from = {data, size};
    /* So that a short input reaches the later packets too. */
    int spared = feed_byte(&from) % 8;
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        uint8_t packet[FH_MAX_PACKET_SIZE];
        size_t length = 0;
        uint32_t connection = 0;
        while (fh_client_next_packet(client, packet, sizeof packet, &length) == FH_OK) {
            REQUIRE(fh_server_receive(server, 0, packet, length) == FH_OK);
        }
        fh_server_set_character(server, 0, people[0]);
        meddle(world, people, tick);
        REQUIRE(fh_server_step(server) == FH_OK);
        while (fh_server_next_packet(server, &connection, packet, sizeof packet, &length) == FH_OK) {
            length = spared-- > 0 ? length : forge(packet, length, &from);
            REQUIRE(fh_client_receive(client, packet, length) == FH_OK);
        }
        play_frame(client);
    }
    REQUIRE(fh_client_receive(client, data, size) == FH_OK);
    fh_client_destroy(client);
    fh_server_destroy(server);
    fh_world_destroy(predicted);
    fh_world_destroy(world);
    return 0;
}
