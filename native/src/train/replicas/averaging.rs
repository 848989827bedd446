//! The job of learning apart and averaging.
//!
//! A sync takes several rounds. In the first, the replicas learn and report. Each later one averages a slab of the
//! table, so that the messages stay within the memory budget however large the model is. The default policy has no
//! such table, and its model comes whole with the report.

use std::sync::Mutex;

use leveret_core::average::{Block, ByBlock, Exchange, KnownInput, MergeState, Posterior};
use leveret_core::{Error, Tally};
use serde::{Deserialize, Serialize};

use super::LARGEST_SUMMARY;
use super::checkpoint::Checkpoints;
use super::input::Pause;
use super::replica::{Replica, Stretch, SyncKind};
use crate::parallel::{Collective, Job, Next, Partition, Progress};
use crate::util::sync::lock;

/// The blocks of one round. More would leave the processor's cache, and fewer would leave the tree idle.
const SLAB: usize = 16;

/// What a replica is to do after unpacking the blocks that come with the command.
#[derive(Debug, Default, Serialize, Deserialize)]
enum Command {
    /// Learn up to the first sync.
    #[default]
    Start,
    /// Answer with a slab of blocks.
    Pack { first_block: usize },
    /// End the sync that has this summary of all replicas, and learn up to the next.
    EndSync(Box<Summary>),
}

/// What replicas report when they have come to a sync.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Summary {
    /// What the models have learned besides their weights, if they are to be averaged.
    merge_state: Option<MergeState>,
    /// The sum of the models, if they have no blocks.
    posterior: Option<Posterior>,
    /// What those that have come to the end of a pass know of their input.
    known_input: KnownInput,
    tally: Tally,
    has_events: bool,
    is_mid_pass: bool,
    is_stopped: bool,
    is_finished: bool,
}

/// Learns online until the run ends, or L-BFGS takes over. `replicas` are this process's: one, or all.
pub(super) fn run(
    collective: &mut impl Collective,
    replicas: &[Mutex<Replica>],
    checkpoints: Option<&Checkpoints>,
) -> Result<(), Error> {
    let first = lock(&replicas[0]);
    let averages = collective.size() > 1 && !first.learner.config().testonly;
    let blocks = if averages { first.learner.blocks() } else { 0 };
    let memory = SLAB * Block::LARGEST + LARGEST_SUMMARY + first.learner.largest_posterior();
    drop(first);

    let worker = Worker { averages, checkpoints };
    let job = Job::builder("averaging")
        .partitions(|partition| Ok(lock(&replicas[partition.index % replicas.len()])))
        .map(|mut setup| {
            Ok(move |command: &Exchange<Command>, answer: &mut Exchange<Summary>, progress: &mut Progress| {
                worker.handle_command(&mut setup.data, setup.partition, command, answer, progress)
            })
        })
        .reduce(|sum, other| sum.combine(other, Summary::combine))
        .update(|| {
            let mut leader = Leader { blocks, next_block: 0, summary: Summary::default() };
            move |sum: Option<&mut Exchange<Summary>>, command: &mut Exchange<Command>| match sum {
                Some(sum) => Ok(leader.next_command(sum, command)),
                None => Ok(Next::Again),
            }
        })
        .codecs(ByBlock, ByBlock)
        .chunking(ByBlock, ByBlock)
        .memory(memory)
        .build()?;
    collective.run(&job)?;
    Ok(())
}

/// The job's update function, which leads the replicas through the rounds of each sync.
struct Leader {
    /// The blocks of a model that are to be averaged.
    blocks: usize,
    next_block: usize,
    /// The summary of the sync under way.
    summary: Summary,
}

impl Leader {
    fn next_command(&mut self, sum: &mut Exchange<Summary>, command: &mut Exchange<Command>) -> Next<()> {
        command.swap_blocks(sum);
        if !matches!(command.head, Command::Pack { .. }) {
            self.summary = std::mem::take(&mut sum.head);
            self.next_block = if self.summary.has_events { 0 } else { self.blocks };
        }
        if self.summary.is_finished {
            return Next::Done(());
        }
        command.head = if self.next_block < self.blocks {
            Command::Pack { first_block: self.next_block }
        } else {
            Command::EndSync(std::mem::take(&mut self.summary).into())
        };
        self.next_block += SLAB;
        Next::Again
    }
}

/// The job's map function.
#[derive(Clone, Copy)]
struct Worker<'a> {
    averages: bool,
    checkpoints: Option<&'a Checkpoints>,
}

impl Worker<'_> {
    fn handle_command(
        self,
        replica: &mut Replica,
        partition: Partition,
        command: &Exchange<Command>,
        answer: &mut Exchange<Summary>,
        progress: &mut Progress,
    ) -> Result<(), Error> {
        for block in command.blocks() {
            replica.learner.unpack(block);
        }
        match &command.head {
            Command::Start => {}
            Command::EndSync(summary) => self.end_sync(replica, summary)?,
            Command::Pack { first_block } => {
                let model = &*replica.learner;
                let blocks = answer.resize(model.blocks().saturating_sub(*first_block).min(SLAB));
                for (number, block) in (*first_block..).zip(blocks) {
                    model.pack(number, 1.0, block);
                }
                return Ok(());
            }
        }
        let base = if self.averages { replica.learner.posterior()? } else { None };
        replica.learner.set_replicas(partition.count);
        let stretch = replica.learn(None, progress);
        replica.learner.set_replicas(1);
        let Stretch { pause, has_events } = stretch?;
        let mut merge_state = None;
        let mut posterior = None;
        if self.averages && pause != Pause::Finished {
            merge_state = Some(replica.learner.merge_state(1.0));
            if let Some(base) = &base {
                posterior = replica.learner.posterior_above(base, partition)?;
            }
        }
        answer.resize(0);
        answer.head = Summary {
            merge_state,
            posterior,
            known_input: if pause == Pause::PassEnd {
                replica.learner.known_input()
            } else {
                KnownInput::default()
            },
            tally: replica.state.training.tally(),
            has_events,
            is_mid_pass: pause == Pause::Sync,
            is_stopped: pause == Pause::PassEnd && replica.is_stopping,
            is_finished: pause == Pause::Finished,
        };
        Ok(())
    }

    fn end_sync(self, replica: &mut Replica, summary: &Summary) -> Result<(), Error> {
        if let Some(merge_state) = &summary.merge_state
            && summary.has_events
        {
            replica.learner.adopt(merge_state)?;
            summary.posterior.iter().for_each(|sum| replica.learner.adopt_posterior(sum));
        }
        if summary.merge_state.is_some() && !summary.is_mid_pass {
            replica.learner.adopt_input(&summary.known_input)?;
        }
        replica.end_sync(&summary.tally, summary.kind())?;
        // A stopped run resumes from the sync before, as an undisturbed one went on from there.
        if let Some(checkpoints) = self.checkpoints
            && !summary.is_stopped
        {
            checkpoints.save_sync(replica)?;
        }
        Ok(())
    }
}

impl Summary {
    fn combine(&mut self, other: &Self) {
        if let (Some(own), Some(other)) = (&mut self.merge_state, &other.merge_state) {
            own.combine(other);
        }
        if let (Some(own), Some(other)) = (&mut self.posterior, &other.posterior) {
            own.combine(other);
        }
        self.known_input.combine(&other.known_input);
        self.tally.combine(&other.tally);
        self.has_events |= other.has_events;
        self.is_mid_pass |= other.is_mid_pass;
        self.is_stopped |= other.is_stopped;
        self.is_finished |= other.is_finished;
    }

    fn kind(&self) -> SyncKind {
        if self.is_stopped {
            SyncKind::Stop
        } else if self.is_mid_pass {
            SyncKind::MidPass
        } else {
            SyncKind::PassEnd
        }
    }
}
