//! The job of L-BFGS. In a round, each learner works out the gradient over its part of the data.

use leveret_core::average::{Block, ByBlock, Exchange, MergeState};
use leveret_core::bfgs::{Bfgs, Gradient, PassLoss, Search};
use leveret_core::{Config, Event, Learner, Observer, Report, Scratch, Tally, Training};
use serde::{Deserialize, Serialize};

use super::LARGEST_SUMMARY;
use super::checkpoint::Checkpoints;
use super::trainee::{Seat, Trainee};
use crate::Error;
use crate::parallel::{Collective, Job, Next, Progress};
use crate::train::online::Listener;
use crate::util::sync::lock;

/// It comes with the weights to try, or with none to try those that the learners have.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Order {
    /// The run so far.
    total: Training,
    experience: Option<MergeState>,
    /// The weights are the result, and no pass follows.
    is_last: bool,
}

/// It comes with the gradient.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Summary {
    slope: PassLoss,
    tally: Tally,
    /// After a pass at the learners' own weights, which may have had labels of a new range.
    experience: Option<MergeState>,
}

impl Summary {
    fn combine(&mut self, other: &Self) {
        self.slope.combine(&other.slope);
        self.tally.combine(&other.tally);
        self.experience.iter_mut().zip(&other.experience).for_each(|(own, other)| own.combine(other));
    }
}

/// `seats` are this process's: one, or all.
pub(super) fn run(
    collective: &mut impl Collective,
    seats: &[Seat],
    settings: Bfgs,
    checkpoints: Option<&Checkpoints>,
) -> Result<(), Error> {
    let (leader, blocks) = {
        let Trainee { learner, place, .. } = &lock(&seats[0]).0;
        let (search, config) = (Search::new(settings, learner), learner.config().clone());
        (Leader { search, config, total: place.total.passive(), round: 0, checkpoints }, learner.blocks())
    };
    let job = Job::builder("bfgs")
        .partitions(|partition| Ok(lock(&seats[partition.index % seats.len()])))
        .map(|setup| {
            let (mut seat, is_first) = (setup.data, setup.partition.index == 0);
            seat.0.learner.inherit(None);
            let mut gradient = Gradient::new(seat.0.learner)?;
            Ok(move |order: &Exchange<Order>, answer: &mut Exchange<Summary>, progress: &mut Progress| {
                let (trainee, listener) = &mut *seat;
                let summing = Summing { gradient: &mut gradient, listener: *listener };
                obey((trainee, summing), (order, answer), is_first, progress)
            })
        })
        .reduce(|sum, other| sum.combine(other, Summary::combine))
        .update(|| {
            let mut leader = leader.clone();
            move |sum: Option<&mut Exchange<Summary>>, order: &mut Exchange<Order>| leader.update(sum, order)
        })
        .codecs(ByBlock, ByBlock)
        .chunking(ByBlock, ByBlock)
        .memory(blocks * Block::LARGEST + LARGEST_SUMMARY)
        .build()?;
    collective.run(&job).map(drop)
}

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
        sum: Option<&mut Exchange<Summary>>,
        order: &mut Exchange<Order>,
    ) -> Result<Next<()>, Error> {
        match sum {
            Some(_) if order.head.is_last => return Ok(Next::Done(())),
            Some(sum) => {
                self.checkpoints.map_or(Ok(()), |checkpoints| checkpoints.record(self.round, sum))?;
                self.step(sum, order);
            }
            None => {
                while let Some(mut sum) =
                    self.checkpoints.and_then(|checkpoints| checkpoints.recall(self.round))
                {
                    self.step(&mut sum, order);
                }
            }
        }
        order.head.total.clone_from(&self.total);
        Ok(Next::Again)
    }

    fn step(&mut self, sum: &mut Exchange<Summary>, order: &mut Exchange<Order>) {
        let Summary { slope, tally, experience } = std::mem::take(&mut sum.head);
        order.head.experience = experience.or(order.head.experience.take());
        self.round += 1;
        if !(slope.has_shifted() && order.blocks().is_empty()) {
            self.total.replace_tally(&tally);
            let (is_best, has_passes) = self.total.judge_pass(&self.config);
            order.head.is_last = !(self.search.step(slope, sum.blocks(), is_best) && has_passes);
            self.search.write(sum.blocks(), order.head.is_last, order);
        }
    }
}

fn obey(
    (trainee, mut summing): (&mut Trainee, Summing),
    (order, answer): (&Exchange<Order>, &mut Exchange<Summary>),
    is_first: bool,
    progress: &mut Progress,
) -> Result<(), Error> {
    let (Order { total, experience, is_last }, is_start) = (&order.head, order.blocks().is_empty());
    experience.iter().try_for_each(|experience| trainee.learner.adopt(experience))?;
    summing.gradient.move_to(trainee.learner, order.blocks());
    trainee.place.total.clone_from(total);
    if !is_start {
        summing.listener.pass_done(total, trainee.learner)?;
    }
    if *is_last {
        *answer = Exchange::default();
        return Ok(());
    }
    trainee.begin_passive_pass(is_first);
    trainee.learn(&mut summing, progress)?;
    let slope = summing.gradient.take(trainee.learner, is_start.then_some(is_first), answer);
    let experience = is_start.then(|| trainee.learner.experience(1.0));
    answer.head = Summary { slope, tally: trainee.place.training.tally(), experience };
    Ok(())
}

/// Adds each event to the gradient, and passes it on.
struct Summing<'a> {
    gradient: &'a mut Gradient,
    listener: &'a mut dyn Listener,
}

impl Observer for Summing<'_> {
    type Error = Error;

    fn observe(
        &mut self,
        training: &Training,
        learner: &Learner,
        event: &Event,
        report: &Report,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        self.listener.observe(training, learner, event, report, scratch)?;
        if !training.held_out_last(learner) {
            self.gradient.add(learner, event, scratch);
        }
        Ok(())
    }
}

impl Listener for Summing<'_> {
    fn piece_done(&mut self, bytes_read: u64, length: Option<u64>) -> Result<(), Error> {
        self.listener.piece_done(bytes_read, length)
    }
}
