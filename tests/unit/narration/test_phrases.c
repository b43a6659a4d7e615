// The files in tui/narration/phrases: that they say all there is to say, and how mistakes are told.
#include "engine/explore/property.h"
#include "engine/trace/fields.h"
#include "tests/support/patterns.h"
#include "tests/support/process.h"
#include "tests/support/test.h"
#include "tests/unit/narration/tour.h"
#include "tui/narration/beats.h"
#include "tui/narration/blanks.h"
#include "tui/narration/phrase.h"
#include "tui/narration/reasons.h"
#include "tui/narration/story.h"
#include "tui/narration/story_line.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"
#include "tui/text/wrap.h"

enum { SENTENCE_COLUMNS = 78, BRIEF_COLUMNS = 42, NEXT_COLUMNS = 16 };

#define WITH_ALL_NAMES \
    "pool core=1\nresource one 1\nresource db 9\nstats\nstore id=7\nread user\nexecute"

static bool visited[SITE_COUNT];

static void check_covered(Session *session)
{
    const View *view = session_view(session);
    visited[view->last.step.site] = true;
    if (!phrase_for(view->header, &view->last, NULL))
        fail_msg("no phrase for %s %s", site_name(view->last.step.site),
                 result_name(view->last.step.result));
}

TEST(every_step_has_a_phrase)
{
    tour(0, 40, check_covered);
    for (int site = 0; site < SITE_COUNT; site++)
        if (!visited[site])
            fail_msg("no run of the tour takes %s", site_name(site));
}

// An event of this kind with long values in its fields.
static Event wide_event(EventKind kind)
{
    Event event = {.kind = kind,
                   .thread = thread_id(THREAD_LEARNER, 1),
                   .other = thread_id(THREAD_WORKER, 100),
                   .woke = thread_id(THREAD_WORKER, 101),
                   .task = 10000,
                   .ctl = ctl_of(STATE_SHUTDOWN, 100),
                   .statement = 2};
    for (const EventField *field = event_fields(kind); field->name; field++) {
        bool is_free = (field->type == FIELD_AMOUNT || field->type == FIELD_NUMBER) &&
                       kind != FACT_SETTING && kind != NOTE_SETTING;
        int64_t value = GINT64_TO_LE(is_free ? 100 : 1);
        if (field->type == FIELD_TEXT)
            value = GINT64_TO_LE(g_quark_from_string("annie"));
        memcpy((char *)&event + field->offset, &value, field->size);
    }
    return event;
}

// With each kind of event that has the fields that it asks for.
static void check_fits(const TraceHeader *header, const Phrase *phrase)
{
    int kinds = 0;
    for (int kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        Event event = wide_event((EventKind)kind);
        g_autofree char *sentence = blanks_fill(phrase->sentence[i18n_language()], header, &event);
        g_autofree char *brief = blanks_fill(phrase->brief[i18n_language()], header, &event);
        if (strchr(sentence, '{') || strchr(brief, '{'))
            continue;
        kinds++;
        g_autoptr(GArray) lines = wrap_lines(sentence, SENTENCE_COLUMNS);
        if (lines->len > 2 || text_width(brief) > BRIEF_COLUMNS)
            fail_msg("too long: %s / %s", brief, sentence);
    }
    if (kinds == 0)
        fail_msg("no event fills the blanks of %s", phrase->sentence[i18n_language()]);
}

TEST(every_phrase_fits_in_both_languages)
{
    g_autoptr(Session) session = tour_session(WITH_ALL_NAMES);
    for (Language language = LANGUAGE_EN; language <= LANGUAGE_ZH; language++) {
        i18n_set_language(language);
        for (int site = 0; site < SITE_COUNT; site++)
            for (guint i = 0; i < phrases_of(PHRASE_STEP, site)->len && site != SITE_SCRIPT_RESULT;
                 i++)
                check_fits(session_header(session), phrases_of(PHRASE_STEP, site)->pdata[i]);
    }
    i18n_set_language(LANGUAGE_EN);
}

static void assert_filled(const char *words)
{
    if (strchr(words, '{'))
        fail_msg("a blank cannot be filled in: %s", words);
}

// Filled by the first kind of event that has all of its fields.
static char *filled_story_line(const View *view, StoryLine line)
{
    const Blank of_beats[] = {{"span", SECOND}, {"run", 1}, {0}};
    char *words = NULL;
    for (int kind = 0; kind < EVENT_KIND_COUNT && (!words || strchr(words, '{')); kind++) {
        Event event = wide_event((EventKind)kind);
        g_free(words);
        words =
            blanks_fill_in(phrase_sentence(PHRASE_STORY, line, NULL, NULL), view, &event, of_beats);
    }
    return words;
}

static void check_why(const View *view)
{
    WhyQuestion question = {.task = 1, .thread = thread_id(THREAD_SCRIPT, 0)};
    for (; question.kind < QUESTION_KIND_COUNT; question.kind++) {
        for (question.fate = FATE_COMPLETED; question.fate < FATE_COUNT; question.fate++) {
            g_autofree char *words = reasons_question(view, question);
            assert_filled(words);
        }
    }
    Cause cause = {.task = 1,
                   .other_task = 1,
                   .thread = question.thread,
                   .other = question.thread,
                   .ending = ENDING_JVM_EXIT};
    for (cause.kind = CAUSE_FORGOTTEN; cause.kind < CAUSE_KIND_COUNT; cause.kind++) {
        for (int workers = 0; workers <= 2; workers++) {
            cause.ctl = ctl_of(STATE_RUNNING, workers);
            g_autofree char *words = reasons_cause(view, &cause);
            assert_filled(words);
        }
    }
}

TEST(the_blanks_of_the_story_and_of_why_can_be_filled)
{
    g_autoptr(Session) session = tour_session(WITH_ALL_NAMES);
    tour_run_to(session, SITE_SCRIPT_TASK, RESULT_YES);
    for (Language language = LANGUAGE_EN; language <= LANGUAGE_ZH; language++) {
        i18n_set_language(language);
        for (StoryLine line = STORY_NONE + 1; line < STORY_LINE_COUNT; line++) {
            g_autofree char *words = filled_story_line(session_view(session), line);
            assert_filled(words);
        }
        check_why(session_view(session));
        for (int property = 0; property < PROPERTY_COUNT; property++)
            assert_filled(phrase_sentence(PHRASE_VIOLATION, property, NULL, NULL));
    }
    i18n_set_language(LANGUAGE_EN);
}

static void check_story(Session *session)
{
    StepNumber step = session_view(session)->step;
    for (int reasons = 0; reasons < 2 && beat_ends_at(session, step, DETAIL_STORY); reasons++) {
        g_autofree char *caption = story_caption(session, step, reasons);
        assert_filled(caption);
        if (g_regex_match_simple("^ |  | [.,。，]| $", caption, 0, 0))
            fail_msg("a blank is empty at this step: %s", caption);
        assert_lacks(caption, "mainLock");
        assert_lacks(caption, "CAS");
        if (text_width(caption) > SENTENCE_COLUMNS)
            fail_msg("too long: %s", caption);
    }
}

TEST(every_story_beat_has_one_plain_line_in_both_languages)
{
    tour(0, 5, check_story);
    i18n_set_language(LANGUAGE_ZH);
    tour(0, 5, check_story);
    i18n_set_language(LANGUAGE_EN);
}

TEST(what_comes_next_fits_into_a_lane)
{
    for (const Phrase *phrase = phrase_table; phrase < phrase_table + phrase_table_size; phrase++)
        for (int language = 0; phrase->kind == PHRASE_NEXT && language < LANGUAGE_COUNT; language++)
            if (text_width(phrase->brief[language]) > NEXT_COLUMNS)
                fail_msg("too long for a lane: %s", phrase->brief[language]);
}

static void check_field(Circumstance circumstance)
{
    if (circumstance.kind != IF_FIELD_IS)
        return;
    for (int kind = 0; kind < EVENT_KIND_COUNT; kind++)
        if (event_field_named(&(Event){.kind = (EventKind)kind}, circumstance.field,
                              strlen(circumstance.field)))
            return;
    fail_msg("no event has the field \"%s\"", circumstance.field);
}

TEST(circumstances_name_real_fields)
{
    for (const Phrase *phrase = phrase_table; phrase < phrase_table + phrase_table_size; phrase++) {
        check_field(phrase->when);
        check_field(phrase->also);
        check_field(phrase->unless);
    }
}

// With the text as one more file, before those that hold what the program must have.
static Finished table_from(const char *text)
{
    return process_run(&(Invocation){.program = ".build-aux/phrases",
                                     .arguments = WORDS(home_write("mine.txt", text),
                                                        "tui/narration/phrases/story.txt",
                                                        "tui/narration/phrases/why.txt",
                                                        "tui/narration/phrases/violations.txt")});
}

TEST(a_file_saved_on_windows_gives_the_same_table)
{
    g_auto(Finished) clean = table_from(
        "step: execute.core\nbrief: \"a\"\nbrief-zh: 甲\nsentence: b\nsentence-zh: 乙\n");
    g_auto(Finished) saved = table_from("\uFEFFstep: execute.core\r\nbrief:  \"a\" \r\nbrief-zh: "
                                        "甲\r\nsentence: b\r\nsentence-zh: 乙");
    assert_int_equal(clean.status, 0);
    assert_contains(clean.out, "SITE_EXECUTE_CORE");
    assert_string_equal(saved.out, clean.out);
}

TEST(a_mistake_is_told_with_its_line)
{
    static const char *const cases[][2] = {
        {"story: queued\nsentence: a\n\nstory: taken\n",
         "mine.txt:1: error: this phrase has no \"sentence-zh:\""},
        {"story: queued\nsentence: a\nsentence: b\n", "mine.txt:3: error: begin each phrase"},
        {"cause: threw\nbrief: a\n", "mine.txt:2: error: \"brief\" is not a line of"},
        {"# mine\nnext: execute.cor\n", "mine.txt:2: error: there is no step \"execute.cor\""},
        {"story: queued\nsentence:\n", "mine.txt:2: error: \"sentence:\" is empty"},
        {"story: queued\nsentence-zh: \xBC\xD7\n", "mine.txt: error: this is not UTF-8"},
        {"story: queued\nsentence: a\n#3, and so\n", "mine.txt:3: error: write \"name: text\""},
        {"story: queued\nsentence-zh：甲\n", "mine.txt:2: error: write \"name: text\""},
        {"story: queued\nsentence-zh: ｛task｝\n", "mine.txt:2: error: write the braces"},
        {"story: queud\n", "mine.txt:1: error: the program asks for no \"story: queud\""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Finished) run = table_from(cases[i][0]);
        assert_int_equal(run.status, 1);
        assert_contains(run.err, cases[i][1]);
    }
}

TEST(a_phrase_may_hide_a_later_one_which_is_then_named)
{
    g_auto(Finished) run = table_from("story: queued\nsentence: a\nsentence-zh: b\n");
    assert_int_equal(run.status, 0);
    assert_matches(run.err, "story.txt:\\d+: warning: never used, as .*mine.txt:1 comes first");
}

TEST(a_missing_phrase_is_named)
{
    g_auto(Finished) run = process_run(&(Invocation){
        .program = ".build-aux/phrases",
        .arguments = WORDS("tui/narration/phrases/story.txt", "tui/narration/phrases/why.txt")});
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "error: \"violation: ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_step_has_a_phrase),
        cmocka_unit_test(every_phrase_fits_in_both_languages),
        cmocka_unit_test(the_blanks_of_the_story_and_of_why_can_be_filled),
        cmocka_unit_test(every_story_beat_has_one_plain_line_in_both_languages),
        cmocka_unit_test(what_comes_next_fits_into_a_lane),
        cmocka_unit_test(circumstances_name_real_fields),
        cmocka_unit_test(a_file_saved_on_windows_gives_the_same_table),
        cmocka_unit_test(a_mistake_is_told_with_its_line),
        cmocka_unit_test(a_phrase_may_hide_a_later_one_which_is_then_named),
        cmocka_unit_test(a_missing_phrase_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
