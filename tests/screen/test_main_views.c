// The main views, whole.
#include "lessons/library/course.h"
#include "tests/screen/screens.h"
#include "tests/support/test.h"
#include "tui/screens/lesson/lesson.h"
#include "tui/text/i18n.h"

static void open_stop(const char *lesson, int stop)
{
    lesson_screen_open(course_find(lesson), (LessonOptions){.section = stop - 1});
}

static void assert_screen(int width, int height, const char *expected)
{
    offscreen_resize(width, height);
    assert_contains(offscreen_text(), expected);
}

// clang-format off
TEST(the_story_of_a_task_at_120_by_36)
{
    open_stop("3", 7);
    assert_screen(120, 36,
        " 3 · execute(): four ways in                                                            ●●●●●●◆○○○○○   JDK 21 · 0.200 s\n"
        "     ╭─ main ───────────────────────────────────────────────────────╮     ╭ pool ─────────────────────╮ ✓ done 1\n"
        "  ╭─▶│ pool.execute(() -> packOrder())                              │     │                           │▶  #1 ping\n"
        "  │  ╰──┬───────────────────────────────────────────────────────────╯     │ ╭ w1 ───────────────────╮ │\n"
        "  │     │                                                                 │ │ #3 order  ░░░░░░░░░░░░│ │\n"
        "  │     │                                                                 │ ╰───────────────────────╯ │\n"
        "  │  ╭──▼─────────────────────╮                                           │                           │\n"
        "  │  │ below core?      4 > 2 │─yes──────────── a new worker ────────── 1 │ ╭ w2 ───────────────────╮ │\n"
        "  │  ╰──┬─────────────────────╯                                           │ │ #2 order  ░░░░░░░░░░░░│ │\n"
        "  │     │ no                                                              │ ╰───────────────────────╯ │\n"
        "  │     ▼                                 ── queue 2/2 ──                 │                           │\n"
        "  │  ╭────────────────────────╮              #5     #4                    │╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌ core 2 ╌│\n"
        "  │  │ room in queue?  2 of 2 │─yes─────── order  order  ────────────── 2 │ ╭ w3 ───────────────────╮ │\n"
        "  │  ╰──┬─────────────────────╯            ▀▀▀▀▀▀ ▀▀▀▀▀▀                  │ │ #6 order  ░░░░░░░░░░░░│ │\n"
        "  │     │ no                              ──── full ─────                 │ ╰───────────────────────╯ │\n"
        "  │     ▼                                                                 │                           │\n"
        "  │  ╭────────────────────────╮                                           │ ╭ w4 ───────────────────╮ │\n"
        "  │  │ below max?      4 of 4 │─yes──────────── a new worker ────────── 3 │ │ #7 order  ░░░░░░░░░░░░│ │\n"
        "  │  ╰──┬─────────────────────╯                                           │ ╰───────────────────────╯ │\n"
        "  │     │ no                                                              │                           │\n"
        "  │     ▼                                                                 │                           │\n"
        "  ╰──── 4  AbortPolicy                                                    ╰──────────────────── max 4 ╯\n"
        "\n"
        " #8 is next. Which way will it go?\n"
        "─ Main.java ───────────────────────────────────────────────┬─ A full queue makes the pool grow ─────────── page 1 of 2 ─\n"
        "  1 pool = new ThreadPoolExecutor(2, 4, 5, SECONDS,        │ Answer: #6, the newcomer\n"
        "  2     new ArrayBlockingQueue<>(2));                      │ The new worker is handed #6 directly. It looks at the\n"
        "  3 pool.execute(() -> ping()); // 100 ms      #1  done    │ queue only after that.\n"
        "  4 Thread.sleep(200);                                     │\n"
        "  5 for (int i = 0; i < 7; i++) +3  #5  waits  #6  runs    │ The third way in: when the queue is full, a task gets a\n"
        "▶ 6     pool.execute(() -> packOrder()); // 3 s  #7  runs  │ new worker, up to max. So #6 and #7 overtook #4 and #5.\n"
        "                                                           │╭ Timeline ────────────────────────────────────────────────╮\n"
        "                                                           ││ main   ▌···················▌                             │\n"
        "─ console ─────────────────────────────────────────────────││        ╵0        ╵100ms    ╵200ms    ╵300ms    ╵400ms    │\n"
        " nothing printed yet                                       │╰──────────────────────────────────────────────────────────╯\n"
        " Enter read on   ← step   w why?   q quit   ? more\n");
}

TEST(a_rejection_at_80_by_24_in_chinese)
{
    i18n_set_language(LANGUAGE_ZH);
    open_stop("3", 8);
    assert_screen(80, 24,
        " 3 · execute()：任务的四条路                    ●●●●●●●◆○○○○   JDK 21 · 0.200 s\n"
        "  ┏━▶ main   #8  ✗ 异常                       ╭ 线程池 ───────────╮ ✓ 完成 1\n"
        "  ┃  ╭──▼────────4 > 2╮                       │ w1  #3  ░░░░░░░░░ │▶  #1 ping\n"
        "  ┃  │ 核心线程未满？ │─是──── 新建线程 ─────▶│    order          │\n"
        "  ┃  ╰──┬ 否 ─────────╯                       │ w2  #2  ░░░░░░░░░ │ ✗ 被拒绝 1\n"
        "  ┃  ╭──▼──────────2/2╮     ─ 队列已满 ─      │    order          │   #8 order\n"
        "  ┃  │ 队列有空位？   │─是──  #5    #4  ─────▶│╌╌╌╌╌╌╌╌╌╌ 核心 2 ╌│\n"
        "  ┃  ╰──┬ 否 ─────────╯     order─order─      │ w3  #6  ░░░░░░░░░ │\n"
        "  ┃  ╭──▼──────────4/4╮                       │    order          │\n"
        "  ┃  │ 未达最大值？   │─是──── 新建线程 ─────▶│ w4  #7  ░░░░░░░░░ │\n"
        "  ┃  ╰──┬ 否 ─────────╯                       │    order          │\n"
        "  ┗━━━━━┛  AbortPolicy                        ╰─────────── 最大 4 ╯\n"
        " 线程池装不下 #8 “order” 了，它被拒绝，抛出异常。\n"
        "─ 无路可走 ──────────────────────────────────────────────────────── 第 8/12 节 ─\n"
        " 答案：被拒绝\n"
        " 核心线程满了，队列满了，也到了最大线程数。\n"
        "\n"
        " 顺着亮起的路线看：连着三个“否”，又回到了 main。这就是第四条路：拒绝任务，\n"
        " execute() 向调用方抛出 RejectedExecutionException。\n"
        "─ 控制台 ───────────────────────────────────────────────────────────────────────\n"
        " RejectedExecutionException: Task … rejected …\n"
        "   at Main.main(Main.java:6)\n"
        " （异常已捕获，main 继续执行）\n"
        " Enter 继续   ←→ 单步   w 为什么？   q 退出   ? 更多\n");
}

TEST(shutdown_tries_each_lock)
{
    open_stop("16", 3);
    assert_screen(80, 24,
        " 16 · The Worker lock                      ●●◆○○○○○○   JDK 21 · steps · 0.500 s\n"
        "      main  pool.shutdown()                         ┏ pool SHUTDOWN ━━━━━━━━━━━┓\n"
        "        ┃                                           ┃ ┏ w1 ━━━ lock 1, by w1 ┓ ┃\n"
        "        ┣━ tryLock fails ━━━━━━ busy: left alone ━━✗┃ ┃ #1  █░░░░░░░░░  4.5 s┃ ┃\n"
        "        ┃                                           ┃ ┗━━━━━━━━━━━━━━━━━━━━━━┛ ┃\n"
        "        ┃                                           ┃                          ┃\n"
        "        ┃                                           ┃ ┏ w2 ━ lock 1, by main ┓ ┃\n"
        "        ┗━ tryLock ━━━━━━━━━━━━━━━━━━━ interrupt ━━▶┃ ┃↯ woken               ┃ ┃\n"
        "                                                    ┃ ┗━━━━━━━━━━━━━━━━━━━━━━┛ ┃\n"
        "                                                    ┃                          ┃\n"
        "                                                    ┗ mainLock: main ━━━━━━━━━━┛\n"
        " main interrupts w2, which wakes from its wait.\n"
        "\n"
        "─ Free means idle ──────────────────────────────────────────────── stop 3 of 9 ─\n"
        " main got w2's lock, and interrupted w2 while holding it. The mark ↯ is that\n"
        " interrupt.\n"
        "\n"
        " A busy flag would not do. w2 could start a task between the test and the\n"
        " interrupt. With a lock it cannot start one until main lets go.\n"
        "─ Main.java ────────────────────────────────────────────────────────────────────\n"
        "  4 pool.execute(() -> work(100));             #2  done\n"
        "  5 Thread.sleep(500);\n"
        "▶ 6 pool.shutdown();\n"
        " Enter go on   ←→ step   w why?   q quit   ? more\n");
}

TEST(a_race_on_lanes)
{
    open_stop("14", 3);
    assert_screen(80, 24,
        " 14 · The recheck after the offer          ●●◆○○○○○○   JDK 21 · steps · 0.000 s\n"
        "   main                        closer                        what is true\n"
        "   ● reads: RUNNING  stale     ╎\n"
        "   ╎                           ● RUNNING → SHUTDOWN ───────▶ SHUTDOWN\n"
        "   ╎                           ● SHUTDOWN → TIDYING ───────▶ TIDYING\n"
        "   ╎                           ● TIDYING → TERMINATED ─────▶ TERMINATED\n"
        "   ╎                           ● ends\n"
        "▶  ● queues #1, 1/2 ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━▶  #1  is queued\n"
        " ───────────────────────────────────────────────────────────────────────── now\n"
        "  believes  RUNNING  stale                                   TERMINATED, 0\n"
        "  next: reread ctl            has ended                      queue  #1\n"
        " There is room, so #1 joins the queue: 1 of 2 places taken.\n"
        "\n"
        "─ A task in a dead pool ────────────────────────────────────────── stop 3 of 9 ─\n"
        " Answer: It puts #1 in the queue\n"
        "\n"
        " The queue had room, so #1 is in it, and the pool is TERMINATED. main is still\n"
        " inside execute().\n"
        "\n"
        " Predict: What becomes of #1?\n"
        "   1. A worker is started to run it\n"
        "   2. main takes it out again, and it is rejected\n"
        "   3. It stays there for ever\n"
        " 1-3 answer   PgUp previous   q quit   ? more\n");
}

TEST(the_life_cycle_in_full)
{
    open_stop("12", 2);
    assert_screen(80, 24,
        " 12 · shutdownNow() and two phases                  ●◆○○○○○○   JDK 21 · 0.500 s\n"
        "  ╭─▶ main   #3  ← handed back                ╭ pool STOP ────────╮ ✓ done 0\n"
        "  │  ╭──▼────────╮                            │ ╭ w2 ───────────╮ │▶\n"
        "  │  │           │────── a new worker ───────▶│ │ #2  ↯ ▋░░░░░░░│ │ interrupted\n"
        "  │  │ execute() │                            │ ╰───────────────╯ │  1  #1\n"
        "  │  │           │   ── queue 0/3 ───         │ ╭╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╮ │ ← drained 1\n"
        "  │  │           │─── ░░░░ ░░░░ ░░░░ ────────▶│ ╎ w1 left       ╎ │   #3\n"
        "  │  ╰──┬────────╯   ────────────────         │ ╰╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╯ │\n"
        "  ╰─────╯  AbortPolicy                        ╰───── core = max 2 ╯\n"
        "                                   no work or workers    terminated()\n"
        "  RUNNING ━┓─shutdown()──▶ SHUTDOWN ─┬──────────┬─▶ TIDYING ─────▶ TERMINATED\n"
        "           ┗━shutdownNow()━━━━━━━━━━━━━▶[STOP]──╯\n"
        " The pool is shutting down and has no work for w1, so it leaves.\n"
        "─ An interrupt is a request ────────────────────────────────────── stop 2 of 8 ─\n"
        " Answer: Only #1\n"
        "\n"
        " The state is STOP, and both workers were interrupted. An interrupt only sets a\n"
        " flag on a thread, shown as ↯. sleep() notices it and throws, so #1 ended. #2\n"
        " never looks, so it runs on.\n"
        "\n"
        " shutdownNow() also drained the queue: it took #3 out, and handed it back to\n"
        " main in a list.\n"
        "\n"
        " Enter go on   ← step   w why?   q quit   ? more\n");
}

TEST(a_steal)
{
    open_stop("30", 5);
    assert_screen(80, 24,
        " 30 · Work stealing                             ●●●●◆○○○○○○○   JDK 21 · 0.000 s\n"
        " main  pool.execute(…)         ╭ pool ─────────────╮╭ Who ran each part ───────╮\n"
        "   ├───────────── handed in    │                   ││░░░░░░░░░░#1 w1░░░░░░░░░░ │\n"
        "   │                           │                   ││░░░░░░░░░░░░░░░░░░░░░░░░░ │\n"
        "   │   oldest         newest   │ ╭ w1 ───────────╮ ││      ▼────────────╮      │\n"
        "   ┏━━━ #4 ────────────────────│ │ #5  ░░░░░░░░░░│ ││░░░#2 w2░░░░ ░░░#3 w1░░░░ │\n"
        "   ┃                           │ ╰───────────────╯ ││░░░░░░░░░░░░ ░░░░░░░░░░░░ │\n"
        "   ┃                           │ ╭ w2 ───────────╮ ││                ╭─────╮   │\n"
        "   ┗━━━━━━ #2 is stolen ━━━━━━▶│ │ #2  ░░░░░░░░░░│ ││             ·#4·· #5 w1░ │\n"
        "                               │ ╰───────────────╯ ││             ····· ░░░░░░ │\n"
        "                               │                   ││                          │\n"
        "                               ╰──── parallelism 2 ╯╰──────────────── ▼ stolen ╯\n"
        " w2 has no work, so it steals w1's oldest task, #2.\n"
        "─ Thieves take from the base ──────────────────────────────────── stop 5 of 12 ─\n"
        " Answer: It takes #2, the oldest\n"
        "\n"
        " w2 stole #2 from the base. The oldest task is the highest in the tree, so this\n"
        " one steal moved half of all the work.\n"
        "\n"
        " Watch the tree fill in, in the colour of the worker that runs each part.\n"
        "─ Main.java ────────────────────────────────────────────────────────────────────\n"
        "  1 pool = new ForkJoinPool(2);\n"
        "▶ 2 pool.execute(() -> {                       #1  runs\n"
        " Enter go on   ←→ step   w why?   q quit   ? more\n");
}

TEST(virtual_threads)
{
    open_stop("31", 2);
    assert_screen(80, 24,
        " 31 · Virtual threads and pools                  ●◆○○○○○○○○○   JDK 21 · 0.000 s\n"
        " main  has ended                                 ╭ carriers ───────────────────╮\n"
        "   │                                             │ ╭ w1 ─────────────────────╮ │\n"
        "   │   ┄┄┄───────── ready 0 ─────────────     ┏━━│ │waits for a task         │ │\n"
        "   ├───                                  ─────┃─▶│ ╰─────────────────────────╯ │\n"
        "   │   ┄┄┄──────────────────── no limit ─     ┃  │                             │\n"
        "   │                                          ┃  │ ╭ w2 ─────────────────────╮ │\n"
        "   │   ╭ parked 6 ─ no carrier needed ──╮     ┃  │ │waits for a task         │ │\n"
        "   │   │  #1   #3   #5                  │     ┃  │ ╰─────────────────────────╯ │\n"
        "   ╰───│  #2   #4   #6                  │◀━━━━┛──│                             │\n"
        "       ╰────────────────────────────────╯        ╰─────────────────────────────╯\n"
        " CPU □ □ 0/2\n"
        " #6 has to wait, so it is parked, and w1 is free.\n"
        "─ Waiting unmounts ────────────────────────────────────────────── stop 2 of 11 ─\n"
        " Answer: All six\n"
        "\n"
        " Each thread ran as far as its sleep and parked: its stack went to the heap,\n"
        " and the carrier took the next. All six are waiting, and no carrier is in use.\n"
        "\n"
        " Now the same with 10,000 tasks, which would take a pool of 200 threads 50 s.\n"
        "─ Main.java ────────────────────────────────────────────────────────────────────\n"
        "  3 for (int i = 0; i < 6; i++)\n"
        "  4     pool.execute(() -> work(1_000));  #1   #2   #3   #4   #5   #6  parked\n"
        " Enter go on   ←→ step   w why?   q quit   ? more\n");
}

TEST(the_sandbox_goes_step_by_step)
{
    open_sandbox(false);
    settled_after("e");
    settled_after("E");
    settled_after("e");
    assert_screen(80, 24,
        " Sandbox                        JDK 21 · simulated · paused · step 80 · 0.000 s\n"
        "  ┏━▶ you   #7  ✗ exception                   ╭ pool RUNNING ─────╮ ✓ done 0\n"
        "  ┃  ╭──▼────────4 > 2╮                       │ w1 [1]  #1  ░░░░░ │▶\n"
        "  ┃  │ below core?    │─yes─ a new worker ───▶│                   │\n"
        "  ┃  ╰──┬ no ─────────╯                       │ w2 [1]  #2  ░░░░░ │ rejected 1\n"
        "  ┃  ╭──▼───────2 of 2╮      queue 2/2 ─      │╌╌╌╌╌╌╌╌╌╌ core 2 ╌│   #7\n"
        "  ┃  │ room in queue? │─yes─   #4   #3  ─────▶│                   │\n"
        "  ┃  ╰──┬ no ─────────╯     ─── full ───      │ w3 [1]  #5  ░░░░░ │\n"
        "  ┃  ╭──▼───────4 of 4╮                       │                   │\n"
        "  ┃  │ below max?     │─yes─ a new worker ───▶│ w4 [1]  #6  ░░░░░ │\n"
        "  ┃  ╰──┬ no ─────────╯                       │                   │\n"
        "  ┗━━━━━┛  AbortPolicy                        ╰──────────── max 4 ╯\n"
        " ctl 111 00000000000000000000000000100  0xE0000004  RUNNING 4 workers\n"
        " [RUNNING] ─▶  SHUTDOWN  or  STOP  ─▶  TIDYING  ─▶  TERMINATED\n"
        " #7 is rejected: execute() throws RejectedExecutionException at your thread.\n"
        "\n"
        "─ console ──────────────────────────────────────────────────────────────────────\n"
        " RejectedExecutionException: Task … rejected …\n"
        "   at Main.main(Main.java:7)\n"
        " (caught)\n"
        " ▶ The pool is full. Space lets time pass, and o changes its parameters.\n"
        " e execute  E burst  x throw  s shutdown  S shutdownNow  o parameters  : type\n"
        " ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━◆\n"
        " ←→ step   Space play   w why?   q quit   ? more\n");
}
// clang-format on

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(the_story_of_a_task_at_120_by_36),
        SCREEN_TEST(a_rejection_at_80_by_24_in_chinese),
        SCREEN_TEST(shutdown_tries_each_lock),
        SCREEN_TEST(a_race_on_lanes),
        SCREEN_TEST(the_life_cycle_in_full),
        SCREEN_TEST(a_steal),
        SCREEN_TEST(virtual_threads),
        SCREEN_TEST(the_sandbox_goes_step_by_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
