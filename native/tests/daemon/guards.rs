//! What a client cannot do to the daemon or to other clients.

use std::net::Ipv4Addr;

use crate::{Daemon, Folder};

#[test]
fn it_leaves_loopback_only_on_a_trusted_network() {
    let folder = Folder::empty();
    assert_eq!(Daemon::start(&folder, "").address.ip(), Ipv4Addr::LOCALHOST);
    assert_eq!(Daemon::start(&folder, "--trusted_network").address.ip(), Ipv4Addr::LOCALHOST);
    // The missing model is found after the address is checked, so nothing listens.
    let flags = "--daemon --bind 0.0.0.0 -i missing.lvr";
    assert!(folder.fail(flags).contains("add --trusted_network"));
    assert!(folder.fail(&format!("{flags} --trusted_network")).contains("missing.lvr"));
}

#[test]
fn a_web_page_teaches_nothing() {
    let folder = Folder::empty();
    let daemon = Daemon::start(&folder, "");
    for start in ["POST / HTTP/1.1\r\nHost: localhost\r\n\r\n", "\x16\x03\x01\n", "\0\n"] {
        let answer = daemon.connect().ask(format!("{start}1 | a\n"), 2);
        assert_eq!(answer, "error: this port takes events as lines of text, and no HTTP or binary data\n");
    }
    assert_eq!(daemon.connect().finish("| a\n"), "0\n");
}

#[test]
fn an_event_that_is_too_large_gets_one_error() {
    const LIMIT: usize = 16 << 20;
    let folder = Folder::empty();
    let error =
        |line: u32| format!("error: line {line}: the event's size in bytes is over the limit of {LIMIT}\n");
    let line = |length: usize| format!("| {}\n", "a".repeat(length - 3));
    let lines = [line(LIMIT), line(LIMIT + 1), format!("1 {}", line(2 * LIMIT + 9)), "| a\n".into()];
    let answers = Daemon::start(&folder, "").connect().finish(&lines.concat());
    assert_eq!(answers, format!("0\n{}{}0\n", error(2), error(3)));

    // The limit falls inside a line, at its end, and on the blank line.
    let daemon = Daemon::start(&folder, "--cb_adf");
    for event in [line(LIMIT + 2) + "| b\n", line(LIMIT + 1) + "| b\n", line(LIMIT + 1), line(LIMIT)] {
        assert_eq!(daemon.connect().finish(&(event + "\n| a\n\n")), format!("{}\n0\n\n", error(1)));
    }
}

#[test]
fn a_client_that_stalls_or_never_reads_holds_up_no_other() {
    let folder = Folder::empty();
    let daemon = Daemon::start(&folder, "--num_children 1 -f model.lvr");
    let mut stalled = daemon.connect();
    assert_eq!(stalled.ask("| a\n1 | cut sho", 1), "0\n");

    // The tag comes back in the answer, and is more than the sockets' buffers hold.
    let mut deaf = daemon.connect();
    deaf.ask(format!("0 {}| b\n", "t".repeat(15 << 20)), 0);
    assert_eq!(deaf.0.get_ref().peek(&mut [0]).unwrap(), 1);

    assert_eq!(daemon.connect().finish("0 | a\n| cut\n"), "0\n0\n");
    daemon.stop("TERM");
    assert_eq!(crate::predictions(&folder, "-t -i model.lvr", "| cut\n"), "0\n");
}

#[test]
fn a_connection_past_the_limit_is_told_so() {
    let folder = Folder::empty();
    for (flags, limit) in [("", 256), ("--num_children 260", 260)] {
        let daemon = Daemon::start(&folder, flags);
        let served = |_| {
            let mut client = daemon.connect();
            assert_eq!(client.ask("| a\n", 1), "0\n");
            client
        };
        let mut clients: Vec<_> = (0..limit).map(served).collect();
        assert!(daemon.connect().ask("", 2).contains(&format!("limit of {limit} connections")));
        clients.pop().unwrap().finish("");
        served(0);
    }
}

#[test]
fn a_client_saves_only_where_the_flags_allow() {
    let folder = Folder::empty();
    std::fs::create_dir(folder.path("models")).unwrap();
    let requests = "save\nsave_a.lvr|\nsave_../b.lvr\nsave_port\n";
    for (flags, failures) in [("", 4), ("-f model.lvr --save_folder models", 2)] {
        let daemon = Daemon::start(&folder, &format!("--cb_adf --port_file models/port {flags}"));
        let answers = daemon.connect().finish(&format!("| a\n0:-1:0.5 | b\n\n{requests}| a\n| b\n\n"));
        assert_eq!(answers, "0\n\n1\n\n");
        for name in ["model.lvr", "models/a.lvr"] {
            assert_eq!(folder.path(name).exists(), !flags.is_empty());
        }
        assert_eq!(folder.text("models/port"), format!("{}\n", daemon.address.port()));
        assert_eq!(daemon.stop("TERM").matches("the model was not saved: line").count(), failures);
    }
    assert!(!folder.path("b.lvr").exists());
    assert_eq!(crate::predictions(&folder, "-t -i models/a.lvr", "| a\n| b\n"), "1\n\n");
}
