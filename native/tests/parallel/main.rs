//! Jobs on threads, sockets and MPI.

mod engine;
