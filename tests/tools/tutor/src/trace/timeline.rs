//! Shows what a student's code did in one call, in time order: each line every time that it ran,
//! with the student's prints between.

use super::event::{Event, in_words};
use super::recording::Recording;
use super::rows::{self, TraceRow};
use super::tracepoint::Purpose;
use common::text::excerpt;
use engine::Outline;

const LONGEST_PRINT: usize = 200;

pub fn rows(recording: &Recording, outline: &Outline) -> Vec<TraceRow> {
    let events: Vec<&Event> = recording.events.iter().collect();
    // A visit is a run of events on one line. A print ends it, and so does a new call or loop
    // iteration.
    let visits = events.chunk_by(|event, next| {
        let starts_afresh = next.purpose.is_a_scope() && next.purpose != Purpose::Loop;
        (event.line, event.depth) == (next.line, next.depth)
            && event.printed.is_empty()
            && (!starts_afresh || event.purpose == Purpose::Loop)
    });
    // `reached` holds the current line of each call in progress, the outermost call first.
    let mut reached: Vec<usize> = Vec::new();
    let mut timeline = Vec::new();
    for visit in visits {
        let Event { line, depth, .. } = *visit[0];
        // Control comes back to a line after each helper that it calls. Only the first visit shows
        // the line's code.
        let goes_on = reached.get(depth) == Some(&line) && !visit[0].purpose.is_a_scope();
        reached.truncate(depth);
        reached.push(line);
        let values = in_words(visit);
        if !goes_on {
            let code = rows::code_on(line, depth, outline);
            timeline.extend(rows::for_line(line, &code, &values));
        } else if !values.is_empty() {
            timeline.extend(rows::for_line(line, "", &values));
        }
        for printed in visit[visit.len() - 1].printed.lines() {
            let printed = excerpt(printed, LONGEST_PRINT);
            timeline.extend(rows::aside(&format!("printed: {printed}")));
        }
    }
    if recording.is_cut_short {
        timeline.extend(rows::aside(rows::CUT_SHORT));
    }
    timeline
}
