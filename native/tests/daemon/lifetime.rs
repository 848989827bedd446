//! Starting and stopping.

use std::net::Ipv4Addr;
use std::process::Stdio;

use crate::{Client, Daemon, Folder, kill, predictions};

#[test]
fn it_goes_into_the_background_once_it_listens() {
    let folder = Folder::empty();
    let mut command = folder.command("--port 0 --port_file port --pid_file pid --num_children 4 -f model.vw");
    let mut starter = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    assert!(starter.wait().unwrap().success());
    let answers = std::panic::catch_unwind(|| {
        let port = folder.text("port").trim().parse().unwrap();
        Client::connect((Ipv4Addr::LOCALHOST, port).into()).finish("1 | a\n")
    });
    kill("TERM", folder.text("pid").trim());
    // The daemon keeps this pipe open until it ends.
    let said = std::io::read_to_string(starter.stderr.unwrap()).unwrap();
    assert_eq!(answers.unwrap(), predictions(&folder, "-f expected.vw", "1 | a\n"), "{said}");
    assert!(folder.read("model.vw") == folder.read("expected.vw"));
}

#[test]
fn ctrl_c_saves_the_model_over_the_one_it_started_from() {
    let folder = Folder::empty();
    predictions(&folder, "-f model.lvr", "1 | a\n");
    predictions(&folder, "-i model.lvr -f expected.lvr", "2 | b\n");
    let daemon = Daemon::start(&folder, "-i model.lvr -f model.lvr");
    let mut client = daemon.connect();
    client.ask("2 | b\n", 1);
    daemon.stop("INT");
    assert!(folder.read("model.lvr") == folder.read("expected.lvr"));
}

#[test]
fn a_daemon_that_cannot_start_says_why() {
    let folder = Folder::empty();
    let daemon = Daemon::start(&folder, "");
    let said = folder.fail(&format!("--port {} --pid_file pid", daemon.address.port()));
    assert!(said.contains(&format!("cannot listen on {}: ", daemon.address)), "{said}");
    assert!(!folder.path("pid").exists());

    for (flags, cause) in [
        ("--port 0 -f missing/model.lvr", "missing/model.lvr"),
        ("--port 0 --auto -f model.vw", "--auto"),
        ("--port 0 -f same --pid_file same", "name the same file"),
        ("--port 0 -d data", "--data"),
        ("--port 0 -p predictions", "--predictions"),
        ("--port 0 --replicas 2", "--replicas"),
        ("--port 0 --bfgs", "--bfgs"),
        ("--port 0 --passes 2", "--passes"),
        ("--port 0 --csv", "--csv"),
        ("--foreground", "--daemon"),
    ] {
        let said = folder.fail(flags);
        assert!(said.contains(cause), "{flags}: {said}");
    }
}
