//! Handing the same batches to every replica of a process, each of which picks its own events from them.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use leveret_core::{Callback, Error, Learner, Training};

use super::input::{BatchReader, Delivery, LocatedBatch, Pause, ReplicaInput};
use super::predictions::{PredictionLog, SharedCallback};
use crate::parallel::JobError;
use crate::util::sync::lock;

/// The messages by which the dispatcher may be ahead of a replica. A few replicas get more, which hold up to
/// `QUEUED_BATCHES` in all, so that one has work for as long as another waits for a core.
const MIN_QUEUE_LENGTH: usize = 8;
const QUEUED_BATCHES: usize = 128;

/// How long a replica waits for a message, before it looks whether the job has failed or is to stop.
const MESSAGE_TIMEOUT: Duration = Duration::from_millis(50);

/// A function that the first replica calls after the next sync, with the totals and the averaged model.
pub(super) type Request = Box<dyn FnOnce(&Training, &Learner) + Send>;

/// What a replica's queue holds. The last three go only to the first replica.
enum Message {
    Batches(Arc<BatchGroup>),
    Pause(Pause),
    Request(Request),
    /// The replica drops this once its callback has had the chance to stop the run.
    Barrier(Sender<()>),
    Error(Error),
}

/// About one batch for each replica, so that their number does not change how often they are woken.
struct BatchGroup {
    batches: Vec<LocatedBatch>,
    /// The predictions of the replicas that are through with the batches.
    predictions: Mutex<Vec<PredictionLog>>,
}

/// The sending end of the replicas' queues. Dropping it ends the job.
pub(super) struct Dispatcher {
    queues: Vec<SyncSender<Message>>,
    unsent: Vec<LocatedBatch>,
    /// The batches that the replicas are through with, whose memory is used again.
    recycled: Receiver<LocatedBatch>,
    pass_requests: Receiver<()>,
    is_stopped: Arc<AtomicBool>,
}

/// A replica's end of its queue.
pub(super) struct Inbox<'a> {
    queue: Receiver<Message>,
    group: Option<Arc<BatchGroup>>,
    /// The position in `group` of the batch at hand.
    index: usize,
    /// Who is given the predictions of all replicas, if anyone wants them.
    prediction_sink: Option<SharedCallback<'a>>,
    predictions: PredictionLog,
    requests: Vec<Request>,
    barrier: Option<Sender<()>>,
    recycle: Sender<LocatedBatch>,
    /// Only the first replica asks for passes.
    request_pass: Option<Sender<()>>,
    is_stopped: Arc<AtomicBool>,
}

impl Dispatcher {
    /// Makes the queues of `count` replicas.
    pub fn new(count: usize, prediction_sink: Option<SharedCallback>) -> (Self, Vec<Inbox>) {
        let (recycle, recycled) = mpsc::channel();
        let (request_pass, pass_requests) = mpsc::channel();
        let mut request_pass = Some(request_pass);
        let is_stopped = Arc::<AtomicBool>::default();
        let formats = prediction_sink.as_ref().map(Callback::prediction_formats).unwrap_or_default();
        let mut queues = Vec::new();
        let mut inboxes = Vec::new();
        for _ in 0..count {
            let (sender, queue) = mpsc::sync_channel(MIN_QUEUE_LENGTH.max(QUEUED_BATCHES / count));
            queues.push(sender);
            inboxes.push(Inbox {
                queue,
                group: None,
                index: 0,
                prediction_sink: prediction_sink.clone(),
                predictions: PredictionLog::new(formats),
                requests: Vec::new(),
                barrier: None,
                recycle: recycle.clone(),
                request_pass: request_pass.take(),
                is_stopped: Arc::clone(&is_stopped),
            });
        }
        (Self { queues, unsent: Vec::new(), recycled, pass_requests, is_stopped }, inboxes)
    }

    /// Sends a pass each time that the replicas ask for one, until they are gone.
    pub fn dispatch_passes(mut self, mut reader: BatchReader) {
        while self.pass_requests.recv().is_ok() {
            // An error says that the replicas are gone, and then no further request comes.
            _ = self.dispatch_pass(&mut reader);
        }
    }

    /// A batch to fill, with the memory of an earlier one if there is any.
    pub fn spare_batch(&self) -> LocatedBatch {
        self.recycled.try_recv().unwrap_or_default()
    }

    /// Adds a batch to those that are to be sent together. It waits while any queue is full.
    pub fn dispatch(&mut self, batch: LocatedBatch) -> Result<(), Error> {
        // Whoever feeds a pipe may be waiting for the answers.
        let is_urgent = batch.position.is_pipe;
        self.unsent.push(batch);
        if is_urgent || self.unsent.len() >= self.queues.len() {
            self.flush()?;
        }
        Ok(())
    }

    /// Has every replica pause, once it has learned what was dispatched.
    pub fn pause(&mut self, pause: Pause) -> Result<(), Error> {
        self.flush()?;
        for replica in 0..self.queues.len() {
            self.send(replica, Message::Pause(pause))?;
        }
        Ok(())
    }

    /// Has `request` called at the first sync after what was dispatched.
    pub fn request(&mut self, request: Request) -> Result<(), Error> {
        self.flush()?;
        self.send(0, Message::Request(request))
    }

    /// Sends the batches that are waiting for more.
    pub fn flush(&mut self) -> Result<(), Error> {
        if self.unsent.is_empty() {
            return Ok(());
        }
        let group = BatchGroup { batches: std::mem::take(&mut self.unsent), predictions: Mutex::default() };
        // The dispatcher keeps no handle, so the last to let go of the group is a replica.
        let handles = std::iter::repeat_n(Arc::new(group), self.queues.len());
        for (replica, handle) in handles.enumerate() {
            self.send(replica, Message::Batches(handle))?;
        }
        Ok(())
    }

    fn dispatch_pass(&mut self, reader: &mut BatchReader) -> Result<(), Error> {
        let mut batch = self.spare_batch();
        while !self.is_stopped.load(Relaxed) {
            let delivery = reader.read(&mut batch);
            // What stops the run may have stopped the writer of its pipe too, in the middle of an event. And an
            // earlier event may have a fault of its own, which is then the one to report.
            if delivery.is_err() || reader.is_closed_pipe() {
                self.wait_for_first_replica()?;
                if self.is_stopped.load(Relaxed) {
                    break;
                }
            }
            match delivery {
                Ok(Delivery::Batch) => {
                    self.dispatch(batch)?;
                    batch = self.spare_batch();
                }
                Ok(Delivery::Pending) => {}
                Ok(Delivery::Pause(_)) => break,
                Err(error) => return self.send(0, Message::Error(error)),
            }
        }
        self.pause(Pause::PassEnd)
    }

    /// Waits until the first replica has learned all that was dispatched, and has asked its callback whether to stop.
    fn wait_for_first_replica(&mut self) -> Result<(), Error> {
        self.flush()?;
        let (barrier, dropped) = mpsc::channel();
        self.send(0, Message::Barrier(barrier))?;
        _ = dropped.recv();
        Ok(())
    }

    fn send(&self, replica: usize, message: Message) -> Result<(), Error> {
        self.queues[replica].send(message).map_err(|_| JobError::Stopped.into())
    }
}

impl Inbox<'_> {
    /// Lets go of a group. The last replica to do so passes on the predictions of all. It has not begun the next
    /// group, so none can pass on those of that one before it.
    fn release(&mut self, group: Arc<BatchGroup>) -> Result<(), Error> {
        if self.prediction_sink.is_some() {
            lock(&group.predictions).push(self.predictions.take());
        }
        let Some(BatchGroup { batches, predictions }) = Arc::into_inner(group) else { return Ok(()) };
        let is_pipe = batches.iter().any(|batch| batch.position.is_pipe);
        for batch in batches {
            _ = self.recycle.send(batch);
        }
        if let Some(sink) = &mut self.prediction_sink {
            sink.pass_on_in_order(&lock(&predictions))?;
            if is_pipe {
                sink.flush()?;
            }
        }
        Ok(())
    }
}

impl ReplicaInput for Inbox<'_> {
    fn begin_pass(&mut self) {
        if let Some(request_pass) = &self.request_pass {
            _ = request_pass.send(());
        }
    }

    fn advance(&mut self) -> Result<Delivery, Error> {
        self.barrier = None;
        self.index += 1;
        match self.group.take_if(|group| self.index >= group.batches.len()) {
            Some(group) => self.release(group)?,
            None if self.group.is_some() => return Ok(Delivery::Batch),
            None => {}
        }
        match self.queue.recv_timeout(MESSAGE_TIMEOUT) {
            Ok(Message::Batches(group)) => {
                self.group = Some(group);
                self.index = 0;
                return Ok(Delivery::Batch);
            }
            Ok(Message::Pause(pause)) => return Ok(Delivery::Pause(pause)),
            Ok(Message::Request(request)) => self.requests.push(request),
            Ok(Message::Barrier(barrier)) => self.barrier = Some(barrier),
            Ok(Message::Error(error)) => return Err(error),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(JobError::Stopped.into()),
        }
        Ok(Delivery::Pending)
    }

    fn current(&mut self) -> (&LocatedBatch, Option<&mut PredictionLog>) {
        let group = self.group.as_ref().expect("a batch has been delivered");
        (&group.batches[self.index], self.prediction_sink.is_some().then_some(&mut self.predictions))
    }

    fn stop(&mut self) {
        self.is_stopped.store(true, Relaxed);
    }

    fn on_sync(&mut self, total: &Training, learner: &Learner) {
        for request in self.requests.drain(..) {
            request(total, learner);
        }
    }
}

impl Drop for Inbox<'_> {
    /// Calls the dispatcher off a silent pipe.
    fn drop(&mut self) {
        self.stop();
    }
}
