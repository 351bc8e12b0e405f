/* Foothold, a 3D character controller. This header brings in all the others.
 *
 * Units are metres, seconds and radians. The frame is right-handed, and +Y is up unless a mover says otherwise. */
#ifndef FOOTHOLD_FOOTHOLD_H
#define FOOTHOLD_FOOTHOLD_H

#include "foothold/base.h"
#include "foothold/camera.h"
#include "foothold/character.h"
#include "foothold/clock.h"
#include "foothold/debug.h"
#include "foothold/fields.h"
#include "foothold/math.h"
#include "foothold/mover.h"
#include "foothold/query.h"
#include "foothold/snapshot.h"
#include "foothold/trigger.h"
#include "foothold/world.h"

#endif
