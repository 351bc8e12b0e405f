#include "cli/options.h"

#include "foothold/world.h"
#include "io/limits.h"
#include "io/list.h"
#include "io/names.h"
#include "io/path.h"
#include "io/system.h"
#include "io/values.h"
#include "model/formats.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define SMALLEST_WINDOW 16 /* pixels a side */
#define LARGEST_SCALE 1e6
#define LONGEST_FLAG 64
#define DASHES "--"

/* For getopt_long: give operands in their order, as OPERAND, and print nothing. */
#define IN_ORDER_AND_SILENT "-:"
#define OPERAND 1

const char OPTIONS_HELP[] =
    "Usage:\n"
    "  foothold play [SCENE] [--input FILE] [--record FILE] [--duration S] [--screenshot FILE.png] [--size WxH]\n"
    "                [--trace FILE] [--scale N] [--up AXIS]\n"
    "  foothold run SCENE [--input FILE] --duration S [--trace FILE] [--threads N] [--scale N] [--up AXIS]\n"
    "  foothold check SCENE [--out FOLDER] [--threads N] [--scale N] [--up AXIS] [--collider-names on]\n"
    "  foothold bake SCENE --out FILE.fhl [--scale N] [--up AXIS] [--collider-names on]\n"
    "\n"
    "play opens a window, and is what foothold does with no arguments. run needs no display.\n"
    "check lets the first character explore, and reports the falls, traps and goals that it finds.\n"
    "bake saves the colliders as a baked level, which loads quickly and alike on every platform.\n"
    "SCENE is a scene file, or a bare .obj, .gltf, .glb, .fbx or .fhl level. play has a playground of its own.\n"
    "\n"
    "  --input FILE           Steer the characters by this CSV file\n"
    "  --duration S           Stop after S seconds of simulated time; 0 loads and stops\n"
    "  --trace FILE           Write each character's position at each tick, as CSV\n"
    "  --threads N            Work on N threads (default 1; for check, one for each processor)\n"
    "  --out FOLDER           For check: write report.html, report.json and a replay of each finding\n"
    "  --out FILE.fhl         For bake: write the level\n"
    "  --record FILE          Write what is played, for --input\n"
    "  --screenshot FILE.png  Save the last frame\n"
    "  --size WxH             The window's size in pixels\n"
    "  --scale N              Multiply a bare level's size: 0.01 if it is in centimetres\n"
    "  --up AXIS              The axis that is up in a bare level, such as z; it is turned to +Y\n"
    "  --collider-names on    Obey names such as Floor-col and UCX_Rock in a bare level\n"
    "  --help, --version\n"
    "\n"
    "A FILE of - is standard input or output.\n"
    "The exit status is 0, 1 for bad input or a failed write, 2 for a wrong call, and 3 if a check is not clean.\n";

#define WRONG(report, ...) FAIL(report, whole_file(NULL), __VA_ARGS__)

static bool is_whole(double number, double lowest, double highest) {
    return number >= lowest && number <= highest && number == floor(number);
}

static bool read_duration(struct options *options, const char *value, struct report *report) {
    options->session.has_duration = true;
    return (parse_number(value, &options->session.duration) && options->session.duration >= 0 &&
            options->session.duration <= LIMIT_SECONDS) ||
           WRONG(report, "--duration must be seconds from 0 to %g, not \"%.60s\"%s", LIMIT_SECONDS, value,
                 decimal_comma_hint(value));
}

static bool read_threads(struct options *options, const char *value, struct report *report) {
    double count = 0;
    if (!parse_number(value, &count) || !is_whole(count, 1, FH_MAX_WORKERS)) {
        return WRONG(report, "--threads must be a whole number from 1 to %u, not \"%.60s\"", FH_MAX_WORKERS, value);
    }
    options->session.threads = (uint32_t)count;
    return true;
}

static bool read_size(struct options *options, const char *value, struct report *report) {
    double width = 0;
    double height = 0;
    const char *cross = scan_number(value, &width);
    if (!cross || (*cross != 'x' && *cross != 'X') || !parse_number(cross + 1, &height) ||
        !is_whole(width, SMALLEST_WINDOW, LIMIT_TEXTURE_SIDE) ||
        !is_whole(height, SMALLEST_WINDOW, LIMIT_TEXTURE_SIDE)) {
        return WRONG(report, "--size must be like 1280x720, from %d to %d a side, not \"%.60s\"", SMALLEST_WINDOW,
                     LIMIT_TEXTURE_SIDE, value);
    }
    options->session.width = (int)width;
    options->session.height = (int)height;
    return true;
}

static bool read_scale(struct options *options, const char *value, struct report *report) {
    double scale = 0;
    if (!parse_number(value, &scale) || scale < 1 / LARGEST_SCALE || scale > LARGEST_SCALE) {
        return WRONG(report, "--scale must be from %g to %g, not \"%.60s\"%s", 1 / LARGEST_SCALE, LARGEST_SCALE, value,
                     decimal_comma_hint(value));
    }
    options->session.fit.scale = (float)scale;
    return true;
}

static bool read_up(struct options *options, const char *value, struct report *report) {
    static const char *const AXES[] = {"x", "y", "z"};
    const char *letter = value + (*value == '+' || *value == '-');
    for (unsigned i = 0; i < COUNT_OF(AXES); i++) {
        if (strcasecmp(letter, AXES[i]) == 0) {
            options->session.fit.up = (enum up_axis)((*value == '-' ? UP_MINUS_X : UP_X) + i);
            return true;
        }
    }
    return WRONG(report, "--up must be x, y, z, -x, -y or -z, not \"%.60s\"", value);
}

static bool read_collider_names(struct options *options, const char *value, struct report *report) {
    options->session.fit.has_collider_names = true;
    return parse_switch(value, &options->session.fit.collider_names) ||
           WRONG(report, "--collider-names must be on or off, not \"%.60s\"", value);
}

static const char *const COMMAND_NAMES[] = {
    [COMMAND_PLAY] = "play", [COMMAND_RUN] = "run", [COMMAND_CHECK] = "check", [COMMAND_BAKE] = "bake"};

static const struct flag {
    const char *name;
    bool takes[COUNT_OF(COMMAND_NAMES)]; /* Whether play, run, check and bake take it. */
    bool (*read)(struct options *options, const char *value, struct report *report);
    size_t path_offset; /* For a flag that has no reader: its value is a path. */
} FLAGS[] = {
    {"--input", {true, true, false, false}, NULL, offsetof(struct options, session.input)},
    {"--duration", {true, true, false, false}, read_duration, 0},
    {"--trace", {true, true, false, false}, NULL, offsetof(struct options, session.trace)},
    {"--threads", {false, true, true, false}, read_threads, 0},
    {"--out", {false, false, true, true}, NULL, offsetof(struct options, out)},
    {"--record", {true, false, false, false}, NULL, offsetof(struct options, session.record)},
    {"--screenshot", {true, false, false, false}, NULL, offsetof(struct options, session.screenshot)},
    {"--size", {true, false, false, false}, read_size, 0},
    {"--scale", {true, true, true, true}, read_scale, 0},
    {"--up", {true, true, true, true}, read_up, 0},
    {"--collider-names", {true, true, true, true}, read_collider_names, 0},
};

static const struct flag *find_flag(const char *argument, struct report *report) {
    char name[LONGEST_FLAG];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    struct suggestion suggestion = {.word = name};
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++) {
        if (strcmp(FLAGS[i].name, name) == 0) {
            return &FLAGS[i];
        }
        suggestion_offer(&suggestion, FLAGS[i].name);
    }
    report_error(report, whole_file(NULL), "there is no option %s%s", name, suggestion.hint);
    return NULL;
}

static bool set_flag(struct options *options, const struct flag *flag, const char *value, struct report *report) {
    if (!flag->takes[options->command]) {
        return WRONG(report, "%s is not an option of %s", flag->name, COMMAND_NAMES[options->command]);
    }
    if (!value || !*value || strncmp(value, DASHES, strlen(DASHES)) == 0) {
        return WRONG(report, "%s needs a value", flag->name);
    }
    if (flag->read) {
        return flag->read(options, value, report);
    }
    memcpy((char *)options + flag->path_offset, &value, sizeof value);
    return true;
}

static bool set_scene(struct options *options, const char *path, struct report *report) {
    if (options->session.scene) {
        return WRONG(report, "\"%.200s\" would be a second scene; quote a path that has spaces", path);
    }
    options->session.scene = path;
    return true;
}

/* The first of the arguments is the command. */
static bool read_arguments(struct options *options, int count, char *const *arguments, struct report *report) {
    struct option known[COUNT_OF(FLAGS) + 1] = {{0}};
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++) {
        known[i] = (struct option){FLAGS[i].name + strlen(DASHES), required_argument, NULL, 0};
    }
    bool given[COUNT_OF(FLAGS)] = {false};
    optind = 0; /* Starts afresh. */
    for (int at = 1, found; (found = getopt_long(count, arguments, IN_ORDER_AND_SILENT, known, NULL)) != -1;
         at = optind) {
        if (found == OPERAND) {
            if (!set_scene(options, optarg, report)) {
                return false;
            }
            continue;
        }
        /* By its whole name: a short form that works today would stop working when an option is added. */
        const struct flag *flag = find_flag(arguments[at], report);
        if (!flag || !set_flag(options, flag, found == ':' ? NULL : optarg, report)) {
            return false;
        }
        if (given[flag - FLAGS]) {
            return WRONG(report, "%s is given twice", flag->name);
        }
        given[flag - FLAGS] = true;
    }
    while (optind < count) {
        if (!set_scene(options, arguments[optind++], report)) {
            return false;
        }
    }
    return true;
}

static bool read_command(struct options *options, const char *word, struct report *report) {
    struct suggestion suggestion = {.word = word};
    for (size_t i = 0; i < COUNT_OF(COMMAND_NAMES); i++) {
        if (strcmp(word, COMMAND_NAMES[i]) == 0) {
            options->command = (enum command)i;
            return true;
        }
        suggestion_offer(&suggestion, COMMAND_NAMES[i]);
    }
    return WRONG(report, "\"%.200s\" is not a command%s", word,
                 suggestion.hint[0] ? suggestion.hint : "; begin with play, run, check or bake");
}

static bool is_standard_stream(const char *path) { return path && strcmp(path, "-") == 0; }

bool options_write_to_stdout(const struct options *options) {
    return is_standard_stream(options->session.trace) || is_standard_stream(options->session.record) ||
           is_standard_stream(options->session.screenshot) || is_standard_stream(options->out);
}

static bool check_files(const struct options *options, struct report *report) {
    const char *const read[] = {options->session.scene, options->session.input};
    const char *const written[] = {options->session.trace, options->session.record, options->session.screenshot};
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        for (size_t j = 0; written[i] && j < COUNT_OF(read); j++) {
            if (read[j] && path_is_same_file(written[i], read[j])) {
                return WRONG(report, "%s is being read, and would be written over; choose another name", written[i]);
            }
        }
        for (size_t j = 0; written[i] && j < i; j++) {
            if (written[j] && (strcmp(written[i], written[j]) == 0 || path_is_same_file(written[i], written[j]))) {
                return WRONG(report, "two outputs cannot both go to %s", written[i]);
            }
        }
    }
    if (is_standard_stream(options->session.scene) && is_standard_stream(options->session.input)) {
        return WRONG(report, "the scene and --input cannot both come from standard input");
    }
    return true;
}

static bool check_out(const struct options *options, struct report *report) {
    if (options->command != COMMAND_BAKE) {
        return !is_standard_stream(options->out) || WRONG(report, "--out must be a folder, not standard output");
    }
    if (!options->out) {
        return WRONG(report, "bake needs --out, with a file to write, such as level" BAKED_EXTENSION);
    }
    /* Any other name is allowed, since a game engine may want its own. */
    bool is_source =
        path_has_extension(options->out, ".ini") || (format_is_level(options->out) && !format_is_baked(options->out));
    return !is_source ||
           WRONG(report, "%.200s is named as a scene or a model; end a baked level's name in " BAKED_EXTENSION,
                 options->out);
}

static bool check_fit(const struct session *session, struct report *report) {
    bool reshapes = session->fit.scale > 0 || session->fit.has_collider_names;
    if (reshapes && format_is_baked(session->scene)) {
        return WRONG(report, "a baked level keeps its own shapes; give --scale and --collider-names when you bake it");
    }
    return !(reshapes || session->fit.up != UP_NOT_GIVEN) || format_is_level(session->scene) ||
           WRONG(report, "--scale, --up and --collider-names are for a bare model; in a scene file, give the [object] "
                         "scale, rotation and collider_names");
}

bool options_parse(struct options *options, int count, char *const *arguments, struct report *report) {
    *options = (struct options){.command = COMMAND_PLAY, .session.threads = 1};
    for (int i = 1; i < count; i++) {
        bool help = strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0 ||
                    (i == 1 && strcmp(arguments[i], "help") == 0);
        if (help || strcmp(arguments[i], "--version") == 0) {
            options->command = help ? COMMAND_HELP : COMMAND_VERSION;
            return true;
        }
    }
    if (count < 2) {
        return true;
    }
    if (!read_command(options, arguments[1], report)) {
        return false;
    }
    if (options->command == COMMAND_CHECK) {
        options->session.threads = (uint32_t)fmin(system_processor_count(), FH_MAX_WORKERS);
    }
    if (!read_arguments(options, count - 1, arguments + 1, report)) {
        return false;
    }
    if (options->command != COMMAND_PLAY && !options->session.scene) {
        return WRONG(report, "%s needs a scene", COMMAND_NAMES[options->command]);
    }
    if (options->command == COMMAND_RUN && !options->session.has_duration) {
        return WRONG(report, "run needs --duration, in seconds");
    }
    return check_out(options, report) && check_fit(&options->session, report) && check_files(options, report);
}
