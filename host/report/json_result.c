#include "host/report/json_result.h"

#include "host/family/code.h"

static void put_text_if_any(struct json_writer *writer, const char *key, const char *text)
{
    if (text)
        json_put_text(writer, key, text);
}

static void put_texts_if_any(struct json_writer *writer, const char *key, text_list texts)
{
    if (texts.count)
        json_put_texts(writer, key, texts);
}

static void put_sample(struct json_writer *writer, const struct log_sample *sample)
{
    json_open(writer, NULL, '{');
    json_put_count(writer, "passes", sample->passes);
    json_put_count(writer, "least", sample->least);
    json_put_count(writer, "most", sample->most);
    json_put_flag(writer, "repeated", sample->repeated);
    json_close(writer, '}');
}

static void put_measurement(struct json_writer *writer, const struct measurement *measurement)
{
    json_open(writer, NULL, '{');
    json_put_text(writer, "kernel", measurement->kernel);
    json_put_texts(writer, "counters", measurement->counters);
    json_put_real(writer, "per_pass", measurement->per_pass);
    if (measurement->expected.known) {
        json_open(writer, "expected", '{');
        json_put_real(writer, "low", measurement->expected.low);
        json_put_real(writer, "high", measurement->expected.high);
        json_close(writer, '}');
    }
    json_open(writer, "counts", '[');
    FOR_EACH (sample, measurement->series->samples)
        put_sample(writer, sample);
    json_close(writer, ']');
    json_close(writer, '}');
}

static void put_sequence(struct json_writer *writer, const struct failing_sequence *sequence)
{
    json_put_texts(writer, "sequence", sequence->instructions);
    json_open(writer, "sequence_details", '{');
    json_put_text(writer, "expected", sequence->observation.expected);
    json_put_text(writer, "measured", sequence->observation.measured);
    json_put_flag(writer, "shortest", sequence->is_shortest);
    json_put_text(writer, "repeat", sequence->repeat);
    if (sequence->window.first) {
        json_open(writer, "cycles", '[');
        json_put_count(writer, NULL, sequence->window.first);
        json_put_count(writer, NULL, sequence->window.last);
        json_close(writer, ']');
    }
    json_close(writer, '}');
}

static void put_event(struct json_writer *writer, const struct result *result)
{
    json_put_text(writer, "event", result->id.name);
    json_put_text(writer, "code", code_text(result->code));
    if (result->expectation) {
        json_put_text(writer, "expectation", expectation_text(result->expectation));
        put_text_if_any(writer, "source", result->expectation->source);
    }
    put_text_if_any(writer, "seems", result->seems);
    if (result->sequence)
        put_sequence(writer, result->sequence);
    put_text_if_any(writer, "table_errata", result->table_errata);
    json_open(writer, "measurements", '[');
    FOR_EACH (measurement, result->measurements)
        put_measurement(writer, measurement);
    json_close(writer, ']');
}

static void put_observations(struct json_writer *writer, const struct result *result)
{
    json_open(writer, "observations", '[');
    FOR_EACH (observation, result->observations) {
        json_open(writer, NULL, '{');
        json_put_text(writer, result_is_event(result) ? "kernel" : "what", observation->what);
        put_text_if_any(writer, "counter", observation->counters);
        json_put_text(writer, "expected", observation->expected);
        json_put_text(writer, "measured", observation->measured);
        put_text_if_any(writer, "detail", observation->detail);
        json_put_flag(writer, "held", observation->held);
        json_close(writer, '}');
    }
    json_close(writer, ']');
}

void json_put_result(struct json_writer *writer, const struct result *result, bool placed)
{
    json_open(writer, NULL, '{');
    if (placed)
        json_put_text(writer, "id", result->name);
    json_put_text(writer, "verdict", verdict_name(result->verdict));
    json_put_text(writer, "strength", result->strength ? strength_name(result->strength) : NULL);
    json_put_text(writer, "reason", result->reason);
    if (placed)
        json_put_count(writer, "core", result->id.core);
    put_text_if_any(writer, "property", result->id.counter ? result->id.name : NULL);
    put_text_if_any(writer, "counter", result->id.counter);
    put_text_if_any(writer, "clause", result->clause);
    put_observations(writer, result);
    json_put_texts(writer, "choices", result->choices);
    json_put_texts(writer, "errata", result->errata);
    put_text_if_any(writer, "repeat", result->repeat);
    put_texts_if_any(writer, "resembles", result->resembles);
    put_texts_if_any(writer, "runs", result->runs);
    if (result_is_missed(result))
        json_put_flag(writer, "missed", true);
    if (result->whole_step)
        json_put_flag(writer, "whole_step", true);
    if (result_is_event(result))
        put_event(writer, result);
    json_close(writer, '}');
}
