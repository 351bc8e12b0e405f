/* Keeps a client's clock far enough ahead of the server's that its inputs arrive just before they are needed.
 *
 * The server says at which of its ticks each packet arrived. That does not depend on the clock, so the clock can be
 * steered without overshooting, however long the round trip. */
#include "net/client/client.h"

#define IGNORED_OUTLIERS 2U /* The slowest samples, once there are enough, so that one stall does not count. */
#define FEW_SAMPLES 8U
#define MARGIN_WHILE_FEW 2.0 /* ticks */
#define RECENT_SAMPLES 3U
#define CLOCK_GAIN 0.03 /* The share by which the clock runs fast, for each tick that it is behind. */
#define MOST_SLOWER 0.1
#define MOST_FASTER 0.25
#define LARGEST_STEERED_ERROR 0.2 /* s. Further behind, the clock jumps; further ahead, it waits. */
#define MOST_BURST_RISE 1.0       /* ticks for each snapshot, so that one stall hardly counts */
#define BURST_FADE 0.15           /* ticks in a second */
#define LAG_GAIN 0.1              /* for each snapshot */
#define MOST_LAG_CHANGE 0.05      /* ticks in a tick */

void fh_note_arrival(fh_client *client, arrival slowest, uint32_t caught_up) {
    timing *t = &client->session.timing;
    t->burst = clamp_double(caught_up, t->burst, t->burst + MOST_BURST_RISE);
    t->lateness[t->sample_count++ % TIMING_SAMPLES] =
        slowest.tick - (double)slowest.sent_at * client->session.terms.tick_rate / MS_PER_SECOND;
}

static double usual_worst(const timing *t) {
    double worst[IGNORED_OUTLIERS + 1] = {-DBL_MAX, -DBL_MAX, -DBL_MAX};
    for (uint32_t i = 0; i < min_whole(t->sample_count, TIMING_SAMPLES); i++) {
        double sample = t->lateness[i];
        for (uint32_t rank = 0; rank <= IGNORED_OUTLIERS; rank++) {
            double lesser = min_double(sample, worst[rank]);
            worst[rank] = max_double(sample, worst[rank]);
            sample = lesser;
        }
    }
    return t->sample_count < FEW_SAMPLES ? worst[0] + MARGIN_WHILE_FEW : worst[IGNORED_OUTLIERS];
}

static double recent_best(const timing *t) {
    double best = DBL_MAX;
    for (uint32_t i = 1; i <= min_whole(t->sample_count, RECENT_SAMPLES); i++) {
        best = min_double(best, t->lateness[(t->sample_count - i) % TIMING_SAMPLES]);
    }
    return best;
}

/* Distant movers are drawn far enough in the past that one lost snapshot leaves no hole. */
static void follow_snapshots(session *s, double ticks, bool confirmed_more, bool is_first) {
    timing *t = &s->timing;
    if (confirmed_more) {
        double wanted = t->clock - s->confirmed_tick + 2.0 * s->terms.snapshot_ticks;
        wanted = min_double(wanted, (double)s->terms.rewind_time * s->terms.tick_rate);
        t->wanted_past_lag += (wanted - t->wanted_past_lag) * (is_first ? 1 : LAG_GAIN);
    }
    double most = is_first ? HISTORY : MOST_LAG_CHANGE * ticks;
    t->past_lag += clamp_double(t->wanted_past_lag - t->past_lag, -most, most);
}

void fh_run_clock(fh_client *client, double frame_time, bool confirmed_more) {
    session *s = &client->session;
    timing *t = &s->timing;
    double rate = s->terms.tick_rate;
    double ticks = frame_time * rate;
    t->burst = max_double(t->burst - BURST_FADE * frame_time, 0);
    double base = client->time * rate + 1 + t->burst + (double)client->def.input_margin * rate;
    double target = base + usual_worst(t);
    bool is_first = t->clock == 0;
    double clock = t->clock + ticks;
    if (is_first || base + recent_best(t) - clock > LARGEST_STEERED_ERROR * rate) {
        clock = target;
    } else if (clock - target > LARGEST_STEERED_ERROR * rate) {
        clock = t->clock;
    } else {
        clock += ticks * clamp_double((target - clock) * CLOCK_GAIN, -MOST_SLOWER, MOST_FASTER);
    }
    t->clock = clamp_double(max_double(clock, t->clock), s->tick, s->confirmed_tick + MOST_PREDICTED);
    follow_snapshots(s, ticks, confirmed_more, is_first);
}
