//! The job of learning apart and averaging.
//!
//! A sync takes several rounds. In the first, the learners learn and report. Each later one averages a slab of the
//! table, so that the messages stay within the memory budget however large the model is.

use leveret_core::Tally;
use leveret_core::average::{Block, ByBlock, Exchange, MergeState};
use serde::{Deserialize, Serialize};

use super::LARGEST_SUMMARY;
use super::checkpoint::Checkpoints;
use super::trainee::{Pause, Seat, Trainee};
use crate::Error;
use crate::parallel::{Collective, Job, Next, Progress};
use crate::train::online::Listener;
use crate::util::sync::lock;

/// The blocks of one round. More would leave the processor's cache, and fewer would leave the tree idle.
const SLAB: usize = 16;

/// What to do after unpacking the blocks that come with it.
#[derive(Debug, Default, Serialize, Deserialize)]
enum Order {
    #[default]
    Start,
    /// The blocks from this one on.
    Pack(usize),
    Conclude(Box<Summary>),
}

#[derive(Debug, Default, Serialize, Deserialize)]
struct Summary {
    /// Of a model that is to be averaged.
    experience: Option<MergeState>,
    tally: Tally,
    has_learned: bool,
    is_mid_pass: bool,
    is_finished: bool,
}

impl Summary {
    fn combine(&mut self, other: &Self) {
        self.experience.iter_mut().zip(&other.experience).for_each(|(own, other)| own.combine(other));
        self.tally.combine(&other.tally);
        self.has_learned |= other.has_learned;
        self.is_mid_pass |= other.is_mid_pass;
        self.is_finished |= other.is_finished;
    }
}

/// `seats` are this process's: one, or all.
pub(super) fn run(
    collective: &mut impl Collective,
    seats: &[Seat],
    checkpoints: Option<&Checkpoints>,
) -> Result<(), Error> {
    let (blocks, learns) = {
        let learner = &lock(&seats[0]).0.learner;
        (learner.blocks(), !learner.config().testonly)
    };
    let averages = learns && collective.size() > 1;
    let job = Job::builder("averaging")
        .partitions(|partition| Ok(lock(&seats[partition.index % seats.len()])))
        .map(|mut setup| {
            Ok(move |order: &Exchange<Order>, answer: &mut Exchange<Summary>, progress: &mut Progress| {
                let (trainee, listener) = &mut *setup.data;
                obey((trainee, *listener), (order, answer), averages, checkpoints, progress)
            })
        })
        .reduce(|sum, other| sum.combine(other, Summary::combine))
        .update(|| {
            let (mut summary, mut packed) = (Summary::default(), 0);
            move |sum: Option<&mut Exchange<Summary>>, order: &mut Exchange<Order>| {
                let Some(sum) = sum else { return Ok(Next::Again) };
                order.swap_blocks(sum);
                if !matches!(order.head, Order::Pack(_)) {
                    summary = std::mem::take(&mut sum.head);
                    packed = if averages && summary.has_learned { 0 } else { blocks };
                }
                if summary.is_finished {
                    return Ok(Next::Done(()));
                }
                order.head = if packed < blocks {
                    Order::Pack(packed)
                } else {
                    Order::Conclude(std::mem::take(&mut summary).into())
                };
                packed += SLAB;
                Ok(Next::Again)
            }
        })
        .codecs(ByBlock, ByBlock)
        .chunking(ByBlock, ByBlock)
        .memory(SLAB * Block::LARGEST + LARGEST_SUMMARY)
        .build()?;
    collective.run(&job).map(drop)
}

fn obey(
    (trainee, listener): (&mut Trainee, &mut dyn Listener),
    (order, answer): (&Exchange<Order>, &mut Exchange<Summary>),
    averages: bool,
    checkpoints: Option<&Checkpoints>,
    progress: &mut Progress,
) -> Result<(), Error> {
    order.blocks().iter().for_each(|block| trainee.learner.unpack(block));
    if let Order::Pack(first) = order.head {
        let blocks = answer.resize(trainee.learner.blocks().saturating_sub(first).min(SLAB));
        (first..).zip(blocks).for_each(|(number, block)| trainee.learner.pack(number, 1.0, block));
        return Ok(());
    }
    if let Order::Conclude(summary) = &order.head {
        let mut experience = summary.experience.iter().filter(|_| summary.has_learned);
        experience.try_for_each(|experience| trainee.learner.adopt(experience))?;
        trainee.conclude(&summary.tally, !summary.is_mid_pass, listener)?;
        checkpoints.map_or(Ok(()), |checkpoints| checkpoints.save(trainee))?;
    }
    let (pause, has_learned) = trainee.learn(listener, progress)?;
    answer.resize(0);
    answer.head = Summary {
        experience: (averages && pause != Pause::Finished).then(|| trainee.learner.experience(1.0)),
        tally: trainee.place.training.tally(),
        has_learned,
        is_mid_pass: pause == Pause::Sync,
        is_finished: pause == Pause::Finished,
    };
    Ok(())
}
