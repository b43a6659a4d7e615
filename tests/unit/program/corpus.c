#include "tests/unit/program/corpus.h"

#include "lessons/builtin/examples.h"
#include "lessons/builtin/guard_race.h"
#include "lessons/library/lesson_file.h"

static const char *const unusual[] = {
    "pool core=1 max=unbounded name=订单- daemon=on factory=fails(2) policy=retry(1500ms) "
    "queue=eager(2) coretimeout=on hooks=log\n"
    "resource 连接 2\nresource my-db 1\nautotune core=1..4 every=1s\n"
    "execute 3 x use 连接 1s, throw, sleep 1s\n"
    "submit pinned(use my-db 0.5ms, throw), cpu 1s\n"
    "thread 关闭\n  wait exp(1s)\n  remove 2\n  remove 4\n  cancel 4\n  get 4 1500ms\n"
    "  load every=250ms for 1s: cpu lognormal(10ms, 0.5)\nend\n"
    "set policy=discard-oldest\nset name=b daemon=on\nset keepalive=90min\nset coretimeout=off\n"
    "set core=-1\nwait 0.25ms\npurge\nprestart\nprestartAll\nremove 1\nstats\nexit\nwait 1s\n"
    "on-exit\n  shutdownNow\nend\non-exit\n  await 100000min\nend\n",

    "pool forkjoin parallelism=2 async=on\n"
    "submit join(join(throw)), fork(3 x sleep 1s, fork(2 x)), split(3, cpu 1s)\n"
    "submit 0 x\nexecute throw\nget 1\nstats\nshutdown\nsubmit\n",

    "pool scheduled(2)\nresource db 1\nexecute 3 x \"mail\" sleep 1s as sendMail\n"
    "submit throw \"a \\u000a */ b\" as check(), cpu exp(1s) as render\nget 4\n"
    "submit throw checked \"无此地址\" as read\nget 5\nexecute throw checked as read\n"
    "submit join(throw as check), use db 50ms as saveOrder, throw \"late\"\n"
    "invokeAll 2 x io 1s as aMethodWithTheLongName\ndelay 1s: throw as check\n"
    "scheduleAtFixedRate 1s: on-run(2, throw as check), sleep 1ms as work\n",

    "pool scheduled(1)\nexecute catch\nsubmit throw, sleep 1s, catch\n"
    "submit store user=ann, throw, finally clear user\nexecute join(throw, catch), read user\n"
    "invokeAll 1 x throw checked, catch within 1s\nexecute finally clear user\n"
    "scheduleAtFixedRate 1s: on-run(2, throw as check), on-run(3, throw), catch\n",

    "pool thread-per-task startup=10ms\nexecute 2 x execute(throw as check)\n"
    "load every=250ms for 1s: io 1s\n",

    "pool virtual\nsubmit throw\nexecute join(throw)\nget 1 1s\nstats\nshutdown\nexecute\n",

    "pool single name=one-\nsubmit 5 x sleep 1s\nget 2\ncancel 5\nget 5\nshutdown\nsubmit throw\n",

    "pool cached daemon=on\nmemory heap=1500KB threads=2\nexecute 3 x shutdown\nexit\n",

    "jdk 8\ncpus 2\npool scheduled(1) max=2 keepalive=1s keep-delayed=off keep-periodic=on "
    "remove-on-cancel=on hooks=throw name=t- daemon=on as class\n"
    "pool core=1 queue=array(1) policy=block daemon=on as System\npool single name=s- as 2nd\n"
    "inheritable int\nstore int=\"a \\u000a b\"\nread 用户\n"
    "scheduleAtFixedRate 1s after 0.5ms: \"tick\" on-run(2, pinned(io 1s, throw), sleep 1s), "
    "on-run(3, throw checked), System.execute(\"\\u000a\" read int), clear int\n"
    "scheduleWithFixedDelay 1s: on-run(2, cpu 1s)\ndelay 1s: throw checked\n"
    "System.execute 3 x \"r\" on-run(2, throw), throw checked\nremove \"r\"\n"
    "2nd.async 2 x \"i\" 2nd.fork(2 x)\nthen \"i\": \"new\" join(throw checked)\n"
    "common.thenAsync \"new\": common.execute()\nremove \"new\"\n"
    "thread t\n  System.invokeAll 2 x \"all\" sleep 1s within 1s\n  then \"i\": shutdown\n"
    "  2nd.invokeAll 2 x\n  cancel \"all\"\nend\nSystem.set name=x-\nset policy=block\n"
    "get \"tick\"\nhorizon 10s\n",

    "jdk 25\npool virtual as v\npool forkjoin parallelism=2 as forks\npool scheduled(0) as s\n"
    "async \"a task with a long name\" forks.join(s.execute(throw))\n"
    "s.delay 1s: \"很长很长很长很长很长很长很长的名字\"\n"
    "common.thenAsync \"a task with a long name\": \"B\" throw\nget \"B\"\n"
    "forks.invokeAll 2 x throw checked\nforks.close\nforks.async\ncommon.stats\nclose\n",
};

static void visit_text(const char *text, void (*visit)(Scenario *scenario))
{
    Problem problem = {0};
    Scenario *scenario = scenario_parse_text(text, &problem);
    if (!scenario)
        g_error("line %d of this is wrong:\n%s", problem.line, text);
    visit(scenario);
}

static void visit_lesson(const CourseEntry *entry, void (*visit)(Scenario *scenario))
{
    g_auto(LessonFile) file = lesson_file_built_in(entry);
    g_autoptr(Lesson) lesson = lesson_file_peek(&file);
    for (int section = 0; section < lesson->section_count; section++)
        if (lesson->sections[section].pool.text)
            visit(lesson_scenario(lesson, section, &(Problem){0}));
}

void corpus_visit(void (*visit)(Scenario *scenario))
{
    for (size_t i = 0; i < G_N_ELEMENTS(unusual); i++)
        visit_text(unusual[i], visit);
    for (int i = 0; i < example_list().count; i++)
        visit_text(example_list().examples[i].file->text, visit);
    for (Guard guard = 0; guard < GUARD_COUNT; guard++)
        visit_text(guard_race_text(guard), visit);
    for (LessonKind kind = 0; kind < KIND_COUNT; kind++)
        for (int i = 0; i < course_list(kind).count; i++)
            visit_lesson(&course_list(kind).entries[i], visit);
}
