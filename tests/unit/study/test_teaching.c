#include "lessons/library/playlist.h"
#include "tests/support/process.h"
#include "tests/support/sample_lesson.h"
#include "tests/support/test.h"

#include <jansson.h>
#include <md4c.h>
#include <unistd.h>

static int empty_home(void **state G_GNUC_UNUSED)
{
    home_clear();
    return 0;
}

static const char *write_sample(const char *name, const char *old, const char *new)
{
    g_autofree char *text = sample_lesson(old, new);
    return home_write(name, text);
}

static void assert_refused(const char *playlist, const char *complaint)
{
    g_auto(Finished) run = RUN("lessons", home_write("kit/a.playlist", playlist));
    assert_int_equal(run.status, 2);
    assert_contains(run.err, complaint);
}

TEST(the_built_in_playlists_are_what_they_say)
{
    g_autoptr(Playlist) track = playlist_built_in("short");
    g_autoptr(Playlist) class = playlist_built_in("class");
    assert_non_null(track);
    assert_non_null(class);
    assert_int_equal(track->items->len, 10);
    assert_int_equal(track->use, PLAYLIST_STUDY);
    assert_int_equal(class->use, PLAYLIST_PRESENT);
    assert_int_equal(playlist_minutes(class, class->items->len), 45);
    for (guint i = 0; i < class->items->len; i++)
        for (Language language = 0; language < LANGUAGE_COUNT; language++)
            assert_non_null(playlist_item(class, i)->notes.in[language]);
}

static int count_words(const char *text)
{
    int count = 0;
    for (const char *at = text; at && *at; at++)
        count += !g_ascii_isspace(*at) && (at == text || g_ascii_isspace(at[-1]));
    return count;
}

// The method that docs/teaching.md states.
static int seconds_in_class(const Section *stop)
{
    enum { WORDS_A_SECOND = 2, WATCHING = 5, VOTE = 60, TASK = 90 };
    const Question *question = &stop->question;
    int words = count_words(stop->prose->str) + count_words(question->text);
    for (int i = 0; question->text && i < question->answer_count; i++)
        words += count_words(question->answers[i].text) + count_words(question->answers[i].reply);
    return words / WORDS_A_SECOND + WATCHING + (question->text ? VOTE : 0) +
           (stop->kind == SECTION_TASK ? TASK : 0);
}

TEST(each_lesson_of_the_class_fits_its_minutes)
{
    g_autoptr(Playlist) class = playlist_built_in("class");
    for (guint i = 0; i < class->items->len; i++) {
        const PlaylistItem *item = playlist_item(class, i);
        g_autoptr(Lesson) lesson = lesson_file_peek(&item->file);
        int seconds = 0;
        for (int stop = item->file.first_section; stop < lesson->section_count; stop++)
            seconds += seconds_in_class(&lesson->sections[stop]);
        print_message("%s: %d s in %d min\n", item->file.entry->name, seconds, item->minutes);
        assert_in_range(seconds, item->minutes * 60 / 2, item->minutes * 60);
    }
}

TEST(a_playlist_is_read_as_people_type_it)
{
    write_sample("kit/mine.md", NULL, NULL);
    g_auto(Finished) run = RUN(
        "lessons", home_write("kit/a.playlist", "\xEF\xBB\xBFLesson： ３\r\nMINUTES : 5 \r\n"
                                                "# a comment\r\nlesson: mine.md\r\nto: no room"));
    assert_contains(run.out, "four ways in   5 min");
    assert_contains(run.out, "mine.md  A full pool");
}

TEST(a_playlist_s_faults_have_their_line)
{
    write_sample("kit/bad.md", "core=1", "core=x");
    assert_refused("lesson: 3\nminuts: 5\n", ":2:1: \"minuts\" is not known here; did you mean");
    assert_refused("note: early\n", ":1:7: this belongs under");
    assert_refused("lesson: 3\nfrom: Nowhere\n", ":2:7: the lesson has no heading");
    assert_refused("lesson: 3\nto: Below core\nfrom: Recap\n", ":3:7: this heading comes after");
    assert_refused("lesson: gone.md\n", ":1:9: there is no lesson or file");
    assert_refused("lesson: bad.md\n", "kit/bad.md:9:11: ");
    assert_refused("format: 2\n", "a newer one may");
    assert_refused("title: Empty\n", "there is no lesson in it");
}

TEST(check_proves_a_playlist_s_lessons)
{
    write_sample("kit/mine.md", "workers = 1", "workers = 2");
    g_auto(Finished) run =
        RUN("check", home_write("kit/a.playlist", "lesson: 3\nto: Below core\nlesson: mine.md\n"));
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "this claim is false");
    assert_contains(run.out, "2 checked, 1 with problems");
}

TEST(nothing_outside_the_folder_is_read)
{
    const char *outside = write_sample("kit-2/other.md", NULL, NULL);
    assert_refused("lesson: ../kit-2/other.md\n", "is outside this folder");
    g_autofree char *absolute = g_strconcat("lesson: ", outside, NULL);
    assert_refused(absolute, "is outside this folder");
    assert_int_equal(symlink(outside, home_file("kit/link.md")), 0);
    assert_refused("lesson: link.md\n", "is outside this folder");

    write_sample("kit/own.md", NULL, NULL);
    assert_int_equal(symlink(outside, home_file("kit/own.zh.md")), 0);
    g_autoptr(Playlist) playlist =
        playlist_load(home_write("kit/a.playlist", "lesson: own.md"), &(Fault){0});
    assert_non_null(playlist);
    assert_null(playlist_item(playlist, 0)->file.translation_path);
}

TEST(a_folder_lists_its_lessons_by_number)
{
    write_sample("kit/10-last.md", "A full pool", "Last");
    write_sample("kit/2-first.md", "A full pool", "First");
    home_write("kit/README.md", "Not a lesson");
    g_auto(Finished) run = RUN("lessons", home_file("kit"));
    assert_contains(run.out, "1  2-first.md  First");
    assert_contains(run.out, "2  10-last.md  Last");
}

static void assert_makes_a_sound_lesson(const char *const *arguments, const char *part)
{
    g_auto(Finished) made = process_run(&(Invocation){.arguments = arguments});
    assert_string_equal(made.err, "");
    assert_contains(made.out, part);
    g_auto(Finished) checked = RUN("check", home_write("made.md", made.out));
    assert_string_equal(checked.err, "");
    assert_int_equal(checked.status, 0);
}

TEST(templates_and_skeletons_pass_check)
{
    assert_makes_a_sound_lesson(WORDS("template"), "# My lesson");
    assert_makes_a_sound_lesson(WORDS("template", "--lang", "zh"), "# 我的课程");
    assert_makes_a_sound_lesson(WORDS("template", "basics"), "at: task 7 is rejected");
    assert_makes_a_sound_lesson(WORDS("template", "basics"), "七个任务，四条路");
    assert_makes_a_sound_lesson(WORDS("template", "two-phase", "--lang", "zh"), "state is STOP");
    assert_makes_a_sound_lesson(WORDS("template", "stealing"), "at: end");
    const char *saved = home_write("saved.pool", "# ```\npool core=1\nschedule\n"
                                                 "  do execute throw\nend\n");
    assert_makes_a_sound_lesson(WORDS("template", saved), "at: task 1 is failed");
}

TEST(a_worksheet_and_its_key_agree)
{
    g_auto(Finished) sheet = RUN("worksheet", "6-8", "--seed", "4");
    g_auto(Finished) again = RUN("worksheet", "6", "7", "8", "--seed", "4");
    g_auto(Finished) other = RUN("worksheet", "6-8", "--seed", "5");
    g_auto(Finished) key = RUN("worksheet", "6-8", "--seed", "4", "--key");
    assert_string_equal(sheet.out, again.out);
    assert_string_not_equal(strchr(sheet.out, '\n'), strchr(other.out, '\n'));
    assert_lacks(sheet.out, "means:");
    g_auto(GStrv) questions = g_strsplit(sheet.out, "\n## ", -1);
    g_auto(GStrv) answers = g_strsplit(key.out, "\n## ", -1);
    assert_in_range(g_strv_length(questions), 6, 10);
    assert_int_equal(g_strv_length(questions), g_strv_length(answers));
    for (guint i = 1; answers[i]; i++) {
        g_autofree char *heading = g_strndup(answers[i], strcspn(answers[i], "\n") + 1);
        assert_true(g_str_has_prefix(questions[i], heading));
        const char *line = strstr(answers[i], "**Answer:** ");
        g_autofree char *solution = g_strndup(line, strcspn(line, "\n") + 1);
        assert_contains(questions[i], "```java\n");
        if (strstr(questions[i], "Circle one."))
            assert_contains(questions[i], strchr(solution, '('));
    }
    g_auto(Finished) chinese = RUN("worksheet", "--lang", "zh");
    assert_contains(chinese.out, "线程池习题卷 1");
}

static char *sheet_asking(const char *kind, const char *answers, const char *option)
{
    g_autofree char *text =
        g_strdup_printf("---\nformat: 2\n---\n# Mails\n```pool\npool fixed(1)\n"
                        "execute 2 x sleep 1s as sendMail\n```\n## Before\n```stop\nat: 500ms\n"
                        "show: queue, workers\nask: %s\n```\nWhat then?\n\n%s\n"
                        "## After\n```stop\nat: end\n```\nBoth were sent.\n",
                        kind, answers);
    g_auto(Finished) run = RUN("worksheet", home_write("a.md", text), option);
    assert_string_equal(run.err, "");
    return g_steal_pointer(&run.out);
}

TEST(a_worksheet_has_the_java_and_the_picture_and_hides_a_number)
{
    static const char answers[] = "- [x] 2 mails\n- [ ] 7 mails\n  > Too many.\n";
    g_autofree char *sheet = sheet_asking("number", answers, NULL);
    assert_contains(sheet, "pool.execute(() -> sendMail()); // 1 s");
    assert_contains(sheet, "At 0.500 s:");
    assert_contains(sheet, "queue 1");
    assert_contains(sheet, "**Answer:** ______ mails\n");
    assert_lacks(sheet, "2 mails");
    assert_lacks(sheet, "fixed(1)");
    g_autofree char *key = sheet_asking("number", answers, "--key");
    assert_contains(
        key, "## 1. Mails\n\n**Answer:** 2 mails\n\nBoth were sent.\n\n- Not 7 mails: Too many.");
    g_autofree char *replied =
        sheet_asking("number", "- [x] 2 mails\n  > One each.\n- [ ] 7 mails\n", "--key");
    assert_contains(replied, "**Answer:** 2 mails\n\n- 2 mails: One each.");
}

static char letter_before(const char *sheet, const char *answer)
{
    return strstr(sheet, answer)[-3];
}

TEST(a_key_gives_events_in_order_and_every_true_answer)
{
    static const char events[] = "- [ ] Early\n- [ ] Midway\n- [ ] Late\n";
    g_autofree char *sheet = sheet_asking("order", events, NULL);
    g_autofree char *key = sheet_asking("order", events, "--key");
    g_autofree char *order =
        g_strdup_printf("**Answer:** (%c) → (%c) → (%c)\n", letter_before(sheet, "Early"),
                        letter_before(sheet, "Midway"), letter_before(sheet, "Late"));
    assert_contains(key, order);

    static const char claims[] = "- [x] True\n- [ ] False\n- [x] Also true\n";
    g_autofree char *ticks = sheet_asking("several", claims, NULL);
    g_autofree char *ticks_key = sheet_asking("several", claims, "--key");
    g_autofree char *both = g_strdup_printf("**Answer:** (%c) (%c)\n", letter_before(ticks, "True"),
                                            letter_before(ticks, "Also true"));
    assert_contains(ticks_key, both);
}

TEST(handouts_have_the_interview_answers_and_the_notes)
{
    const char *path = write_sample("a.md", "holds max", "holds <b>max");
    g_auto(Finished) handout = RUN("handout", path);
    assert_contains(handout.out, "## A full pool\n\n```\nnew ThreadPoolExecutor");
    assert_contains(handout.out, "A pool holds \\<b\\>max + capacity");
    assert_lacks(handout.out, "Ask who");
    g_auto(Finished) notes = RUN("notes", path, "--markdown");
    assert_contains(notes.out, "### Stop 2 of 4 · No room\n\nAsk who would expect");
    g_auto(Finished) class = RUN("handout", "class");
    assert_contains(class.out, "core, queue, max, reject");
    assert_contains(class.out, "## 24 · Executors and out-of-memory\n");
    g_auto(Finished) none = RUN("handout", "c1");
    assert_contains(none.err, "no recap");
}

static int ignore_block(MD_BLOCKTYPE type G_GNUC_UNUSED, void *detail G_GNUC_UNUSED,
                        void *context G_GNUC_UNUSED)
{
    return 0;
}

static int refuse_links(MD_SPANTYPE type, void *detail G_GNUC_UNUSED, void *context G_GNUC_UNUSED)
{
    assert_true(type != MD_SPAN_A && type != MD_SPAN_IMG);
    return 0;
}

static int refuse_html(MD_TEXTTYPE type, const MD_CHAR *text G_GNUC_UNUSED,
                       MD_SIZE size G_GNUC_UNUSED, void *context G_GNUC_UNUSED)
{
    assert_true(type != MD_TEXT_HTML);
    return 0;
}

TEST(a_teacher_s_text_stays_text_on_a_worksheet)
{
    static const MD_PARSER parser = {.flags = MD_DIALECT_GITHUB,
                                     .enter_block = ignore_block,
                                     .leave_block = ignore_block,
                                     .enter_span = refuse_links,
                                     .leave_span = refuse_links,
                                     .text = refuse_html};
    const char *path =
        write_sample("a.md", "The only worker",
                     "List<Runnable> \\!\\[a\\](b) `x<y>` ``a`<i>`` https://a.example");
    g_auto(Finished) run = RUN("worksheet", path);
    assert_contains(run.out, "List\\<Runnable\\>");
    assert_contains(run.out, "`x<y>`");
    assert_int_equal(md_parse(run.out, (MD_SIZE)strlen(run.out), &parser, NULL), 0);
}

TEST(a_table_is_a_table_on_a_worksheet)
{
    const char *path = write_sample("a.md", "The only worker is busy, and the queue is full.",
                                    "| Queue | Room |\n|-|-:|\n| `a\\|b` | 1 |\n| 队列 <i> |");
    g_auto(Finished) run = RUN("worksheet", path);
    assert_contains(run.out, "\n\n| Queue      | Room |\n"
                             "|------------|-----:|\n"
                             "| `a\\|b`     |    1 |\n"
                             "| 队列 \\<i\\> |      |\n\n");
}

static void assert_cast_shows(const char *wanted, const char *part)
{
    g_auto(Finished) run = RUN("export", wanted, "--cast");
    assert_string_equal(run.err, "");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(run.out), "\n", -1);
    json_auto_t *header = json_loads(lines[0], 0, NULL);
    assert_int_equal(json_integer_value(json_object_get(header, "version")), 2);
    g_autoptr(GString) output = g_string_new(NULL);
    double latest = 0;
    for (char **line = lines + 1; *line; line++) {
        json_auto_t *event = json_loads(*line, 0, NULL);
        double time;
        const char *kind, *bytes;
        assert_int_equal(json_unpack(event, "[Fss!]", &time, &kind, &bytes), 0);
        assert_true(time >= latest);
        latest = time;
        g_string_append(output, bytes);
    }
    assert_contains(output->str, part);
}

TEST(a_cast_goes_to_the_end_of_a_scenario_or_a_lesson)
{
    assert_cast_shows(home_write("a.pool", "pool core=1\nexecute sleep 1s\nshutdown\n"),
                      "[TERMINATED]");
    assert_cast_shows(write_sample("a.md", NULL, NULL), "The policy gets the next one");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_built_in_playlists_are_what_they_say, empty_home),
        cmocka_unit_test_teardown(each_lesson_of_the_class_fits_its_minutes, empty_home),
        cmocka_unit_test_teardown(a_playlist_is_read_as_people_type_it, empty_home),
        cmocka_unit_test_teardown(a_playlist_s_faults_have_their_line, empty_home),
        cmocka_unit_test_teardown(check_proves_a_playlist_s_lessons, empty_home),
        cmocka_unit_test_teardown(nothing_outside_the_folder_is_read, empty_home),
        cmocka_unit_test_teardown(a_folder_lists_its_lessons_by_number, empty_home),
        cmocka_unit_test_teardown(templates_and_skeletons_pass_check, empty_home),
        cmocka_unit_test_teardown(a_worksheet_and_its_key_agree, empty_home),
        cmocka_unit_test_teardown(a_teacher_s_text_stays_text_on_a_worksheet, empty_home),
        cmocka_unit_test_teardown(a_table_is_a_table_on_a_worksheet, empty_home),
        cmocka_unit_test_teardown(a_worksheet_has_the_java_and_the_picture_and_hides_a_number,
                                  empty_home),
        cmocka_unit_test_teardown(a_key_gives_events_in_order_and_every_true_answer, empty_home),
        cmocka_unit_test_teardown(handouts_have_the_interview_answers_and_the_notes, empty_home),
        cmocka_unit_test_teardown(a_cast_goes_to_the_end_of_a_scenario_or_a_lesson, empty_home),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
