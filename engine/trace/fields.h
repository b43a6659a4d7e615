// An event's fields by name and type, for code that treats them all alike: filling the blanks of a
// sentence, and checking events that come from outside.
#pragma once

#include "engine/trace/header.h"

typedef enum {
    FIELD_AMOUNT, // a size or a count, never negative
    FIELD_NUMBER,
    FIELD_TIME,
    FIELD_CTL,
    FIELD_TASK,
    FIELD_BODY,
    FIELD_RESOURCE,
    FIELD_LOCAL, // the key of a ThreadLocal
    FIELD_TEXT,  // a GQuark
    FIELD_QUEUE,
    FIELD_CHOICE, // an enum or a bool
} FieldType;

typedef struct {
    const char *name; // as in event.h; NULL ends a list
    FieldType type;
    uint8_t offset, size;
    int least, most; // of a choice
} EventField;

// Those of the union that this kind of event fills in.
const EventField *event_fields(EventKind kind);

// NULL if the event has no such field.
const EventField *event_field_named(const Event *event, const char *name, size_t length);

int64_t event_field_value(const Event *event, const EventField *field);

// The name of a field that is out of range, or NULL if every number refers to something that
// exists. `tasks` is how many were offered before the event.
const char *event_invalid_field(const Event *event, const TraceHeader *header, TaskId tasks);
