#ifndef TESTS_REPLAY_PACKED_H
#define TESTS_REPLAY_PACKED_H

/* The fh_result that a program gets if it includes the headers under #pragma pack. */
int create_a_world_with_packed_structs(void);

#endif
