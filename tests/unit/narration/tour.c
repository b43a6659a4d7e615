#include "tests/unit/narration/tour.h"

#include "engine/driver/driver.h"
#include "tests/support/scenarios.h"
#include "tests/support/test.h"

enum { STEP_LIMIT = 1500 };

static const char *const scenarios[] = {
    "pool core=2 max=4 keepalive=5s queue=array(2)\nexecute 7 x sleep 1s\nstats\nwait 10s\n"
    "await 1s\nshutdown\nexecute\nawait 10s\nshutdown",

    "pool core=1 max=2 queue=array(1) hooks=log\nthread a\nexecute throw\nexecute\nend\n"
    "thread b\nexecute\nshutdown\nend\nexecute\nawait 1s",

    "pool core=2 max=2 queue=linked startup=5ms\nthread a\nexecute sleep 1s\nexecute cpu 1s\nend\n"
    "execute 3 x sleep 1s\nwait 10ms\nthread b\nshutdownNow\nend\nshutdownNow\nawait 5s",

    "pool core=0 max=1 keepalive=1ms\nthread a\nexecute\nexecute\nend\nexecute\nwait 1ms\nexecute",

    "pool core=1 max=1 queue=array(1) policy=caller-runs\nexecute 2 x sleep 1s\nexecute throw\n"
    "set name=io-\nset policy=discard\nexecute\nset "
    "policy=discard-oldest\nexecute\nshutdown\nexecute",

    "pool core=1 max=1 queue=sync policy=discard-oldest\nexecute 2 x sleep 1s\nwait 2s\nexecute",

    "pool core=1 max=1\nsubmit sleep 1s\nsubmit 3 x sleep 1s\nsubmit throw\ncancel "
    "2\npurge\npurge\n"
    "remove 3\nremove 3\nget 1 1ms\nthread a\nget 1 5s\nend\ncancel 1\ncancel 1\nget 4 9s\n"
    "get 5 9s\nsubmit 2 x cpu 1s\ncancel 7\nwait 5s",

    "pool core=1 max=4\nprestart\nprestart\nexecute 4 x sleep 1s\nset core=9\nset core=2\n"
    "set core=4\nset max=1\nwait 5s\nset core=1\nset max=2\nset keepalive=1s\nset coretimeout=on\n"
    "set keepalive=0s\nwait 5s\nprestartAll",

    "pool core=3 max=3\nresource db 1\ncpus 1\nexecute 2 x use db 1s, cpu 1s\n"
    "execute join(sleep 1s)\nwait 5s\nexecute 3 x use db 1s\nwait 1ms\nshutdownNow",

    "pool core=1 max=1\nexecute join(sleep 1s)\nwait 1s\nshutdownNow",

    "pool core=1 max=1\nexecute shutdown, sleep 1s\nexecute",

    "pool core=1 max=2 queue=eager(1)\nthread a\nexecute 2 x sleep 1s\nend\n"
    "execute 3 x sleep 1s\nshutdown\nexecute",

    "pool core=1 max=1 queue=sync policy=retry(1s)\nexecute 4 x sleep 1500ms\nwait 3s\nshutdown\n"
    "execute",

    "pool core=1 max=1\nautotune core=1..4 every=1s\nexecute 8 x sleep 1s\nwait 6s\nshutdown",

    "pool core=2 max=2 queue=sync factory=fails(1)\nexecute 2 x sleep 1s",

    "pool core=4\nmemory threads=2\nexecute 4 x sleep 1s",

    "pool core=1 daemon=on\non-exit\nshutdown\nawait 5s\nend\nthread a\nwait 1ms\nend\n"
    "execute sleep 1s",

    "pool core=1\nexecute\nexit",

    "pool forkjoin parallelism=3\nsubmit split(3, cpu 1s)\nthread a\nget 1\nend\nstats\nget 1\n"
    "shutdown\nexecute\nawait 1s",

    "pool forkjoin parallelism=2 async=on\nsubmit 2 x fork(3 x sleep 1s, throw), join()\nsubmit\n"
    "cancel 9\nwait 1500ms\nshutdownNow\nshutdown\nawait 1s",

    "pool virtual\ncpus 2\nresource db 1\nsubmit 3 x use db 1s, cpu 1s\n"
    "execute pinned(sleep 1s), fork(2 x sleep 1s), throw\ncancel 2\nstats\nwait 3500ms\n"
    "shutdownNow\nexecute\nawait 5s",

    "pool scheduled(2) remove-on-cancel=on\nscheduleAtFixedRate 200ms: on-run(1, sleep 500ms)\n"
    "scheduleWithFixedDelay 200ms after 50ms: \"report\" on-run(2, throw)\ndelay 9s:\n"
    "delay 2s: io 1s\nexecute throw\ncancel 3\nthread a\ndelay 1s:\nend\nwait 600ms\nshutdown\n"
    "submit\nclose",

    "pool scheduled(0)\njdk 8\nscheduleAtFixedRate 1s after 1s: sleep 500ms\nwait 1200ms\n"
    "thread a\ninvokeAll 2 x sleep 1s within 1s\nend\nshutdown",

    "pool scheduled(3) keep-periodic=on keep-delayed=off\nscheduleAtFixedRate 1s: sleep 100ms\n"
    "scheduleWithFixedDelay 1s: cpu 100ms\nwait 50ms\ncancel 2\nshutdown\nhorizon 2500ms",

    "pool scheduled(1) keepalive=1s coretimeout=on\nscheduleAtFixedRate 1s after 1500ms:\n"
    "execute sleep 1s\nexecute\nremove 3\nwait 2500ms\nshutdownNow",

    "pool fixed(1) as a\npool virtual as v\nasync \"s\" sleep 1s\nthen \"s\": \"A\"\n"
    "then \"s\": throw\nthen \"A\":\nthen \"A\":\ncommon.thenAsync 3:\n"
    "v.thenAsync \"A\": a.join(sleep 1s), io 1s, store k=x, read k, clear k\nthen 1:\ncancel 8\n"
    "cancel 8\nget 1 1ms\nget 7\nget 6\nthen 1:\nshutdown\nthenAsync 1:\ncommon.shutdown",

    "pool core=1 max=1 queue=array(1) policy=block\ninheritable trace\nstore trace=a\n"
    "execute store user=ann, sleep 1s\nstore trace=b\nexecute 2 x read user, read trace\n"
    "execute clear user, read user\ninvokeAll 3 x sleep 1s within 1500ms\ninvokeAll 2 x "
    "throw\nclose",

    "pool core=1 max=1 queue=sync policy=block hooks=throw\njdk 8\ncpus 2\nset core=2\n"
    "execute 3 x sleep 1s, common.execute(throw checked)\ncommon.async sleep 1s",
};

Session *tour_session(const char *scenario)
{
    return session_open(must_parse(scenario), false);
}

void tour_run_to(Session *session, Site site, Result result)
{
    const Event *last;
    do {
        if (!session_forward(session))
            fail_msg("the run ended before %s %s", site_name(site), result_name(result));
        last = &session_view(session)->last;
    } while (last->step.site != site || last->step.result != result);
}

static void take_trip(const char *text, int seed, void (*visit)(Session *session))
{
    g_autofree char *seeded = g_strdup_printf("%sseed %d\n", text, seed);
    Problem problem = {0};
    Scenario *scenario = must_parse(seeded);
    if (seed > 1)
        assert_true(scenario_set_schedule(scenario, "random", &problem));
    g_autoptr(Session) session = session_open(scenario, false);
    do
        visit(session);
    while (session_view(session)->step < STEP_LIMIT && session_forward(session));
    if (seed == 1 && session_act(session, "stats", &problem))
        do
            visit(session);
        while (session_view(session)->step < STEP_LIMIT && session_forward(session));
}

void tour_at_random(int programs, void (*visit)(Session *session))
{
    enum { STEPS_OF_EACH = 400 };
    Random random = random_seeded(1);
    for (int played = 0; played < programs;) {
        g_autofree char *text = random_program(&random);
        Scenario *scenario = scenario_parse_text(text, &(Problem){0});
        if (!scenario)
            continue;
        if (played++ % 2)
            assert_true(scenario_set_schedule(scenario, "random", &(Problem){0}));
        g_autoptr(Session) session = session_open(scenario, false);
        while (session_view(session)->step < STEPS_OF_EACH && session_forward(session))
            visit(session);
    }
}

void tour(GuardSet guards_off, int schedules, void (*visit)(Session *session))
{
    for (size_t i = 0; i < G_N_ELEMENTS(scenarios); i++) {
        if (guards_off && !g_str_has_prefix(scenarios[i], "pool core"))
            continue;
        g_autoptr(GString) text = g_string_new(scenarios[i]);
        g_string_append_c(text, '\n');
        for (Guard guard = 0; guard < GUARD_COUNT; guard++)
            if (guards_off & guard_bit(guard))
                g_string_append_printf(text, "guard %s off\n", guard_name(guard));
        for (int seed = 1; seed <= schedules; seed++)
            take_trip(text->str, seed, visit);
    }
}
