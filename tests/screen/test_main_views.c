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
        "  ┃  ╭──▼────── 4 > 2 ╮                       │ w1  #3  ░░░░░░░░░ │▶  #1 ping\n"
        "  ┃  │ 核心线程未满？ │─是──── 新建线程 ─────▶│    order          │\n"
        "  ┃  ╰──┬ 否 ─────────╯                       │ w2  #2  ░░░░░░░░░ │ ✗ 被拒绝 1\n"
        "  ┃  ╭──▼──────── 2/2 ╮     ─ 队列已满 ─      │    order          │   #8 order\n"
        "  ┃  │ 队列有空位？   │─是──  #5    #4  ─────▶│╌╌╌╌╌╌╌╌╌╌ 核心 2 ╌│\n"
        "  ┃  ╰──┬ 否 ─────────╯     order order       │ w3  #6  ░░░░░░░░░ │\n"
        "  ┃  ╭──▼──────── 4/4 ╮                       │    order          │\n"
        "  ┃  │ 未达最大值？   │─是──── 新建线程 ─────▶│ w4  #7  ░░░░░░░░░ │\n"
        "  ┃  ╰──┬ 否 ─────────╯                       │    order          │\n"
        "  ┗━━━━━┛  AbortPolicy                        ╰─────────── 最大 4 ╯\n"
        " 线程池装不下 #8 “order” 了，它被拒绝，抛出异常。\n"
        "─ 无路可走 ──────────────────────────────────────────────────────── 第 8/12 节 ─\n"
        " 答案：被拒绝\n"
        " 核心线程满了，队列满了，也到了最大线程数。\n"
        "\n"
        " 看亮起的路线：连着三个“否”，又回到了调用方 main。这就是第四条路：拒绝任务，\n"
        " execute() 会抛出 RejectedExecutionException。\n"
        "─ 控制台 ───────────────────────────────────────────────────────────────────────\n"
        " RejectedExecutionException: Task … rejected …\n"
        "   at Main.main(Main.java:6)\n"
        " （异常已捕获，main 继续执行）\n"
        " Enter 继续   ←→ 单步   w 为什么？   q 退出   ? 更多\n");
}

TEST(shutdown_tries_each_lock)
{
    open_stop("16", 5);
    assert_screen(80, 24,
        " 16 · The Worker lock                 ●●●●◆○○○○○○○○○   JDK 21 · steps · 0.500 s\n"
        "      main  pool.shutdown()                         ┏ pool SHUTDOWN ━━━━━━━━━━━┓\n"
        "        ┃                                           ┃ ┏ w1 ━━━ lock 1, by w1 ┓ ┃\n"
        "        ┣━ tryLock fails ━━━━━━ busy: left alone ━━✗┃ ┃ #1 report  █░░░░░░░░░┃ ┃\n"
        "        ┃                                           ┃ ┗━━━━━━━━━━━━━━━━━━━━━━┛ ┃\n"
        "        ┃                                           ┃                          ┃\n"
        "        ┃                                           ┃ ╭ w2 ──── lock 0, free ╮ ┃\n"
        "        ┗━ tryLock ━━━━━━━━━━━━━━━━━━━ interrupt ━━▶┃ │↯ woken               │ ┃\n"
        "                                                    ┃ ╰──────────────────────╯ ┃\n"
        "                                                    ┃                          ┃\n"
        "                                                    ┗ mainLock: main ━━━━━━━━━━┛\n"
        " main gives w2's lock back.\n"
        "\n"
        "─ Free means idle ───────────────────────────────── stop 5 of 14 · page 1 of 2 ─\n"
        " Answer:\n"
        "   1st It takes w2's lock\n"
        "   2nd It interrupts w2\n"
        "   3rd It frees w2's lock\n"
        "\n"
        " main interrupted w2 while it held w2's lock. The mark ↯ is that interrupt.\n"
        "\n"
        "\n"
        "\n"
        " Enter read on   ←→ step   w why?   q quit   ? more\n");
}

TEST(a_race_on_lanes)
{
    open_stop("14", 4);
    assert_screen(80, 24,
        " 14 · The recheck after the offer       ●●●◆○○○○○○○○   JDK 21 · steps · 0.000 s\n"
        "   main                        closer                        what is true\n"
        "   ● reads: RUNNING  stale     ╎\n"
        "   ╎                           ● RUNNING → SHUTDOWN ───────▶ SHUTDOWN\n"
        "   ╎                           ● SHUTDOWN → TIDYING ───────▶ TIDYING\n"
        "   ╎                           ● TIDYING → TERMINATED ─────▶ TERMINATED\n"
        "   ╎                           ● ends\n"
        "▶  ● queues #1 “mail”, 1/2 ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━▶  #1  is queued\n"
        " ───────────────────────────────────────────────────────────────────────── now\n"
        "  believes  RUNNING  stale                                   TERMINATED, 0\n"
        "  next: reread ctl            has ended                      queue  #1\n"
        " There is room, so #1 “mail” joins the queue: 1 of 2 places taken.\n"
        "\n"
        "─ A task in a dead pool ─────────────────────────── stop 4 of 12 · page 1 of 2 ─\n"
        " Answer: It puts #1 in the queue\n"
        " The queue has room, and that is all that offer() asks.\n"
        "\n"
        " Look at the right-hand column: the pool is TERMINATED, and yet its queue holds\n"
        " the mail. main is still inside execute().\n"
        "─ Main.java ────────────────────────────────────────────────────────────────────\n"
        "  4     pool.shutdown();\n"
        "  5 }, \"closer\").start();\n"
        "▶ 6 pool.execute(() -> sendMail()); // 1 s     #1  waits\n"
        " Enter read on   ← step   w why?   q quit   ? more\n");
}

TEST(lanes_keep_a_time_out)
{
    open_stop("19", 5);
    assert_screen(80, 24, "● poll timed out");
}

TEST(the_life_cycle_in_full)
{
    open_stop("12", 3);
    assert_screen(80, 24,
        " 12 · shutdownNow() and two phases               ●●◆○○○○○○○○   JDK 21 · 0.500 s\n"
        "  ╭─▶ main   #3  ← handed back                ╭ pool STOP ────────╮ ✓ done 0\n"
        "  │  ╭──▼────────╮                            │ ╭ w2 ───────────╮ │▶\n"
        "  │  │           │────── a new worker ───────▶│ │ #2  ↯ ▋░░░░░░░│ │ interrupted\n"
        "  │  │ execute() │                            │ ╰ totals ───────╯ │  1  #1\n"
        "  │  │           │  ─── queue 0/3 ────        │ ╭╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╮ │ ← drained 1\n"
        "  │  │           │──░░░░░ ░░░░░ ░░░░░ ───────▶│ ╎ w1 left       ╎ │   #3\n"
        "  │  ╰──┬────────╯  ──────────────────        │ ╰╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╯ │\n"
        "  ╰─────╯  AbortPolicy                        ╰───── core = max 2 ╯\n"
        "                                   no work or workers    terminated()\n"
        "  RUNNING ━┓─shutdown()──▶ SHUTDOWN ─┬──────────┬─▶ TIDYING ─────▶ TERMINATED\n"
        "           ┗━shutdownNow()━━━━━━━━━━━━━▶[STOP]──╯\n"
        " The pool is shutting down and has no work for w1, so it leaves.\n"
        "─ An interrupt is a request ───────────────────────────────────── stop 3 of 11 ─\n"
        " Answer: Only the one that sleeps\n"
        " Both are asked to stop, but only sleep() is listening.\n"
        "\n"
        " The state is STOP, and the pool has interrupted both workers. An interrupt\n"
        " only sets a flag on a thread. You can see it on w2, as ↯.\n"
        "\n"
        " sleep() notices the flag and throws an InterruptedException, so the reminder\n"
        " ended and w1 left. The loop never looks at the flag, so it runs on.\n"
        "\n"
        " Enter go on   ← step   w why?   q quit   ? more\n");
}

TEST(the_opening_card_at_120_by_36)
{
    open_stop("1", 1);
    assert_screen(120, 36,
        " 1 · What a thread costs                                                                ◆○○○○○○○○○○○   JDK 21 · 0.000 s\n"
        "\n"
        "\n"
        "\n"
        "\n"
        "\n"
        "\n"
        "\n"
        "\n"
        "                  ╭ Main.java ───────────────────────────────────────────────────────────────────────╮\n"
        "                  │                                                                                  │\n"
        "                  │   1 new Thread(() -> sendMail()).start(); // 1 s                                 │\n"
        "                  │   2 Thread.sleep(2_000);                                                         │\n"
        "                  │   3 for (int i = 0; i < 3; i++)                                                  │\n"
        "                  │   4     new Thread(() -> sendMail()).start(); // 1 s                             │\n"
        "                  │                                                                                  │\n"
        "                  ╰──────────────────────────────────────────────────────────────────────────────────╯\n"
        "\n"
        "                  ─ One thread for each task ────────────────────────────────────────── stop 1 of 12 ─\n"
        "                   This shop sends a mail for every sale: first one, and a little later three more.\n"
        "\n"
        "                   A mail takes a second to send, and the customer should not have to wait for that.\n"
        "                   So each mail gets a thread of its own. A piece of work that is handed to another\n"
        "                   thread like this is called a task.\n"
        "\n"
        "                   Press Enter to see the program as a picture.\n"
        "\n"
        "\n"
        "\n"
        "\n"
        "\n"
        "\n"
        "\n"
        "\n"
        "\n"
        " Enter go on   w why?   q quit   ? more\n");
}

TEST(a_thread_for_each_task_beside_a_pool)
{
    open_stop("1", 9);
    assert_screen(80, 24,
        " 1 · What a thread costs                        ●●●●●●●●◆○○○   JDK 21 · 4.000 s\n"
        " main   #26 mail  ✗ OutOfMemoryError\n"
        "   │                   ╭ threads ─────────────────────────────────╮ ✓ done 3\n"
        "   │                   │ w6   #17 ··· w9   #20 ··· w12  #23 ···   │▶  #3 mail\n"
        "   ├─ a new thread ───▶│ w7   #18 ··· w10  #21 ··· w13  #24 ···   │ rejected 1\n"
        "   │                   │ w8   #19 ··· w11  #22 ··· w14  #25 ···   │   #26 mail\n"
        "   │                   ╰────────────────── a thread for each task ╯\n"
        "   │ ┄┄┄─────── queue 8 ──────────    ╭ pool ─────────────────────╮ ✓ done 3\n"
        "   ╰─           +7      #9 mail   ───▶│ w4  #8 mail   ░░░░░░░░░░░ │▶  #6 mail\n"
        "     ┄┄┄─────────────── no limit ─    │ w5  #7 mail   ░░░░░░░░░░░ │   #5 mail\n"
        "                                      ╰───────────────────────────╯   #4 mail\n"
        " threads in the JVM ■ ■ ■ ■ ■ ■ ■ ■ ■ ■ ■ ■  OutOfMemoryError\n"
        " OutOfMemoryError: the JVM cannot make another thread.\n"
        "─ Threads run out ─────────────────────────────────────────────── stop 9 of 12 ─\n"
        " Answer: The tenth start() throws an error\n"
        " Nine threads fill the memory, and there is none left for a tenth.\n"
        "\n"
        " Every square is taken, so Java threw an OutOfMemoryError. A real machine has\n"
        " room for thousands of threads, but a real rush can ask for more.\n"
        "\n"
        " With a thread for each task, your customers decide how many threads there are.\n"
        " With a pool, you decide.\n"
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
        "   ┃                           │ ╰ quarter ──────╯ ││░░░░░░░░░░░░ ░░░░░░░░░░░░ │\n"
        "   ┃                           │ ╭ w2 ───────────╮ ││                ╭─────╮   │\n"
        "   ┗━━━━━━ #2 is stolen ━━━━━━▶│ │ #2  ░░░░░░░░░░│ ││             ·#4·· #5 w1░ │\n"
        "                               │ ╰ half ─────────╯ ││             ····· ░░░░░░ │\n"
        "                               │                   ││                          │\n"
        "                               ╰──── parallelism 2 ╯╰──────────────── ▼ stolen ╯\n"
        " w2 has no work, so it steals w1's oldest task, #2 “half”.\n"
        "─ Thieves take from the base ──────────────────────────────────── stop 5 of 12 ─\n"
        " Answer: 2\n"
        " It takes the oldest, from the end that the owner is not using.\n"
        "\n"
        " w2 took #2 from the base of w1's deque. That is work stealing. The tree on the\n"
        " right shows each part in the colour of the worker that runs it.\n"
        "\n"
        " Predict: Counting this one, how many steals will the whole report need?\n"
        "   Type a number ▶ ▏\n"
        "\n"
        " 0-9 type   PgUp previous   q quit   ? more\n");
}

TEST(virtual_threads)
{
    open_stop("31", 3);
    assert_screen(80, 24,
        " 31 · Virtual threads and pools                ●●◆○○○○○○○○○○   JDK 21 · 0.000 s\n"
        " main  has ended                                 ╭ carriers ───────────────────╮\n"
        "   │                                             │ ╭ w1 ─────────────────────╮ │\n"
        "   │   ┄┄┄───────── ready 0 ─────────────     ┏━━│ │waits for a task         │ │\n"
        "   ├───                                  ─────┃─▶│ ╰─────────────────────────╯ │\n"
        "   │   ┄┄┄──────────────────── no limit ─     ┃  │ ╭ w2 ─────────────────────╮ │\n"
        "   │                                          ┃  │ │waits for a task         │ │\n"
        "   │   ╭ parked 6 ─ no carrier needed ──╮     ┃  │ ╰─────────────────────────╯ │\n"
        "   ╰───│  #1   #2   #3   #4   #5   #6   │◀━━━━┛──│                             │\n"
        "       ╰────────────────────────────────╯        ╰─────────────────────────────╯\n"
        " CPU □ □ 0/2\n"
        " #6 “price” has to wait, so it is parked, and w1 is free.\n"
        "\n"
        "─ Waiting unmounts ────────────────────────────────────────────── stop 3 of 13 ─\n"
        " Answer: 6 tasks\n"
        " A virtual thread needs a carrier to run, but none to wait.\n"
        "\n"
        " Each thread got on a carrier, or mounted it, and ran as far as its wait. Then\n"
        " it parked: it put its stack away on the heap and got off, so that the carrier\n"
        " could take the next. Look at the seats. Both are free, while six tasks wait.\n"
        "\n"
        "\n"
        "\n"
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
        "  ┃  ╭──▼────── 4 > 2 ╮                       │ w1 [1]  #1  ░░░░░ │▶\n"
        "  ┃  │ below core?    │─yes─ a new worker ───▶│                   │\n"
        "  ┃  ╰──┬ no ─────────╯                       │ w2 [1]  #2  ░░░░░ │ rejected 1\n"
        "  ┃  ╭──▼───── 2 of 2 ╮      queue 2/2        │╌╌╌╌╌╌╌╌╌╌ core 2 ╌│   #7\n"
        "  ┃  │ room in queue? │─yes─   #4   #3  ─────▶│                   │\n"
        "  ┃  ╰──┬ no ─────────╯     ─── full ───      │ w3 [1]  #5  ░░░░░ │\n"
        "  ┃  ╭──▼───── 4 of 4 ╮                       │                   │\n"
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
        SCREEN_TEST(lanes_keep_a_time_out),
        SCREEN_TEST(the_life_cycle_in_full),
        SCREEN_TEST(the_opening_card_at_120_by_36),
        SCREEN_TEST(a_thread_for_each_task_beside_a_pool),
        SCREEN_TEST(a_steal),
        SCREEN_TEST(virtual_threads),
        SCREEN_TEST(the_sandbox_goes_step_by_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
