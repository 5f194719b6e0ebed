//! A spinner or a bar on a terminal's standard error, for work that lasts.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Quick work shows nothing.
const DELAY: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(100);

/// Shows the time spent and the solutions found, until it is dropped.
pub struct Progress {
    bar: ProgressBar,
    /// Dropping the sender ends the thread.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
    shares_terminal: bool,
}

impl Progress {
    pub fn start() -> Self {
        Self::showing(None)
    }

    /// A bar with a time estimate, which is full once `work` has been [advanced](Self::advance).
    pub fn towards(work: u64) -> Self {
        Self::showing(Some(work))
    }

    fn showing(work: Option<u64>) -> Self {
        let bar = ProgressBar::with_draw_target(work, ProgressDrawTarget::hidden());
        let painter = io::stderr().is_terminal().then(|| {
            let (sender, done) = mpsc::channel();
            let bar = bar.clone();
            let still_working =
                move |wait| done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            (sender, thread::spawn(move || paint(&bar, still_working)))
        });
        Self { bar, painter, shares_terminal: io::stdout().is_terminal() }
    }

    /// Gives way to output on a terminal, which is progress enough.
    pub fn before_output(&mut self) {
        if self.shares_terminal {
            self.stop();
        }
    }

    fn stop(&mut self) {
        if let Some((sender, painter)) = self.painter.take() {
            drop(sender);
            let _ = painter.join();
        }
    }

    pub fn found_one(&self) {
        self.advance(1);
    }

    pub fn advance(&self, work: u64) {
        self.bar.inc(work);
    }
}

fn paint(bar: &ProgressBar, still_working: impl Fn(Duration) -> bool) {
    if !still_working(DELAY) {
        return;
    }
    let style = ProgressStyle::with_template(match bar.length() {
        Some(_) => "{wide_bar} {percent}% in {elapsed}{msg}",
        None => "{spinner} searching for {elapsed}{msg}",
    });
    bar.set_style(style.expect("the template is well formed"));
    bar.set_draw_target(ProgressDrawTarget::stderr());
    while still_working(FRAME) {
        match (bar.position(), bar.length()) {
            (0, _) => {}
            (found, None) => bar.set_message(format!(", {} found", HumanCount(found))),
            (done, Some(work)) => {
                // The bar's own estimate forgets all but the last seconds, and a unit may take longer.
                let left = bar.elapsed().as_secs_f64() * (work - done) as f64 / done as f64;
                let left = Duration::try_from_secs_f64(left).unwrap_or(Duration::MAX);
                bar.set_message(format!(", about {} left", HumanDuration(left)));
            }
        }
        bar.tick();
    }
    bar.finish_and_clear();
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.stop();
    }
}
