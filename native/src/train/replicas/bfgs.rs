//! The job of L-BFGS. In a round, each replica works out the gradient over its part of the data.

use std::sync::Mutex;

use leveret_core::average::{Block, ByBlock, Exchange, MergeState};
use leveret_core::bfgs::{Bfgs, Gradient, PassKind, PassLoss, Search};
use leveret_core::{Config, Error, EventInfo, Tally, Training};
use serde::{Deserialize, Serialize};

use super::LARGEST_SUMMARY;
use super::checkpoint::Checkpoints;
use super::replica::Replica;
use crate::parallel::{Collective, Job, Next, Progress};
use crate::util::sync::lock;

/// The head of a round's input. Its blocks are the weights to try; without any, the replicas try their own.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Command {
    /// The run so far.
    total: Training,
    merge_state: Option<MergeState>,
    action: Action,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Action {
    /// Make a pass at the weights.
    #[default]
    Pass,
    /// Keep the weights, which are the result of the search.
    Finish,
    /// Keep the weights, which were the best when a callback stopped the search.
    Stop,
}

/// The head of a round's output. Its blocks are the gradient.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Answer {
    sums: PassSums,
    /// Whether a callback has cut the pass short.
    is_stopped: bool,
}

/// What a pass sums besides the gradient. Checkpoints store the fields in this order.
#[derive(Debug, Default, Serialize, Deserialize)]
struct PassSums {
    loss: PassLoss,
    tally: Tally,
    /// The models' state after a pass at their own weights, which may have had labels of a new range.
    merge_state: Option<MergeState>,
}

/// Searches for the best weights, and leaves them in every learner. `replicas` are this process's: one, or all.
pub(super) fn run(
    collective: &mut impl Collective,
    replicas: &[Mutex<Replica>],
    settings: Bfgs,
    checkpoints: Option<&Checkpoints>,
) -> Result<(), Error> {
    let first = lock(&replicas[0]);
    let leader = Leader {
        search: Search::start(settings, first.learner)?,
        config: first.learner.config().clone(),
        total: first.state.total.passive(),
        round: 0,
        checkpoints,
    };
    let blocks = first.learner.blocks();
    drop(first);

    let job = Job::builder("bfgs")
        .partitions(|partition| Ok(lock(&replicas[partition.index % replicas.len()])))
        .map(|setup| {
            let mut replica = setup.data;
            replica.learner.mark_shared_history();
            let mut worker =
                Worker { gradient: Gradient::new(replica.learner)?, rank: setup.partition.index };
            Ok(move |command: &Exchange<Command>, answer: &mut Exchange<Answer>, progress: &mut Progress| {
                worker.handle_command(&mut replica, command, answer, progress)
            })
        })
        .reduce(|sum, other| sum.combine(other, Answer::combine))
        .update(|| {
            let mut leader = leader.clone();
            move |sum: Option<&mut Exchange<Answer>>, command: &mut Exchange<Command>| {
                leader.update(sum, command)
            }
        })
        .codecs(ByBlock, ByBlock)
        .chunking(ByBlock, ByBlock)
        .memory(blocks * Block::LARGEST + LARGEST_SUMMARY)
        .build()?;
    collective.run(&job)?;
    Ok(())
}

/// The job's update function, which takes the steps of the search.
#[derive(Clone)]
struct Leader<'a> {
    search: Search,
    config: Config,
    total: Training,
    round: usize,
    checkpoints: Option<&'a Checkpoints>,
}

impl Leader<'_> {
    fn update(
        &mut self,
        answer: Option<&mut Exchange<Answer>>,
        command: &mut Exchange<Command>,
    ) -> Result<Next<()>, Error> {
        match answer {
            None => self.replay_checkpoints(command),
            Some(_) if command.head.action != Action::Pass => return Ok(Next::Done(())),
            Some(answer) if answer.head.is_stopped => self.stop(answer, command),
            Some(answer) => {
                let mut pass = Exchange::default();
                pass.head = std::mem::take(&mut answer.head.sums);
                pass.swap_blocks(answer);
                if let Some(checkpoints) = self.checkpoints {
                    checkpoints.save_pass(self.round, &mut pass)?;
                }
                self.step(&mut pass, command);
                // The next round uses the blocks' memory again.
                pass.swap_blocks(answer);
            }
        }
        command.head.total.clone_from(&self.total);
        Ok(Next::Again)
    }

    /// Goes through the passes that an earlier run of the same job has stored.
    fn replay_checkpoints(&mut self, command: &mut Exchange<Command>) {
        let Some(checkpoints) = self.checkpoints else { return };
        while let Some(mut pass) = checkpoints.load_pass(self.round) {
            self.step(&mut pass, command);
        }
    }

    fn step(&mut self, pass: &mut Exchange<PassSums>, command: &mut Exchange<Command>) {
        let PassSums { loss, tally, merge_state } = std::mem::take(&mut pass.head);
        command.head.merge_state = merge_state.or(command.head.merge_state.take());
        self.round += 1;
        if loss.has_shifted() && command.blocks().is_empty() {
            // The pass is made again, and does not count.
            return;
        }
        self.total.replace_tally(&tally);
        let verdict = self.total.judge_pass(&self.config);
        let can_improve = self.search.step(loss, pass.blocks(), verdict.is_best);
        if can_improve && verdict.goes_on {
            command.head.action = Action::Pass;
            self.search.write_trial(pass.blocks(), command);
        } else {
            command.head.action = Action::Finish;
            self.search.write_result(pass.blocks(), command);
        }
    }

    /// Ends the search with the best weights of the whole passes. Before the first, the replicas have those.
    fn stop(&mut self, answer: &mut Exchange<Answer>, command: &mut Exchange<Command>) {
        command.head.merge_state = answer.head.sums.merge_state.take().or(command.head.merge_state.take());
        command.head.action = Action::Stop;
        if !command.blocks().is_empty() {
            self.search.write_result(answer.blocks(), command);
        }
    }
}

/// The job's map function.
struct Worker {
    gradient: Gradient,
    rank: usize,
}

impl Worker {
    fn handle_command(
        &mut self,
        replica: &mut Replica,
        command: &Exchange<Command>,
        answer: &mut Exchange<Answer>,
        progress: &mut Progress,
    ) -> Result<(), Error> {
        let Command { total, merge_state, action } = &command.head;
        let kind = match self.rank {
            _ if !command.blocks().is_empty() => PassKind::Trial,
            0 => PassKind::StartWithWeights,
            _ => PassKind::Start,
        };
        if let Some(merge_state) = merge_state {
            replica.learner.adopt(merge_state)?;
        }
        self.gradient.begin_pass(replica.learner, command.blocks())?;
        replica.state.total.clone_from(total);
        if *action == Action::Stop {
            replica.state.total.stop(replica.learner);
        } else if kind == PassKind::Trial {
            replica.report_pass_end()?;
        }
        if *action != Action::Pass {
            *answer = Exchange::default();
            return Ok(());
        }

        replica.begin_passive_pass();
        replica.learn(Some(&mut |info: &mut EventInfo| self.gradient.observe(info)), progress)?;
        let loss = self.gradient.end_pass(replica.learner, kind, answer)?;
        let mut sums = PassSums { loss, tally: replica.state.training.tally(), merge_state: None };
        if kind != PassKind::Trial {
            sums.merge_state = Some(replica.learner.merge_state(1.0));
        }
        answer.head = Answer { sums, is_stopped: replica.is_stopping };
        Ok(())
    }
}

impl Answer {
    fn combine(&mut self, other: &Self) {
        self.sums.loss.combine(&other.sums.loss);
        self.sums.tally.combine(&other.sums.tally);
        if let (Some(own), Some(other)) = (&mut self.sums.merge_state, &other.sums.merge_state) {
            own.combine(other);
        }
        self.is_stopped |= other.is_stopped;
    }
}
