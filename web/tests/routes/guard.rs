//! It lets no one else in, and keeps to its own folder.

use serde_json::json;
use urok_web::internal::{Server, Settings};

use crate::assert_refused;
use crate::client::{Site, settings};

/// The limit on uploads, and the room for the form around them.
const MAX_REQUEST_BYTES: usize = 5_100_000;

#[test]
fn a_request_needs_the_token_and_may_name_no_other_host_or_origin() {
    let site = Site::start();
    let Site { host, token, .. } = &site;
    let port = host.strip_prefix("127.0.0.1:").unwrap();
    let status = |path: &str, headers: &str| site.send(&format!("GET {path} HTTP/1.1\r\n{headers}"), b"").status;
    for path in ["", "api/games", "web/page/main.js"] {
        let own_path = format!("/{token}/{path}");
        assert_eq!(status(&own_path, &format!("Host: {host}\r\nOrigin: http://{host}")), 200);
        assert_eq!(status(&own_path, &format!("Host: localhost:{port}")), 200);
        for other_host in [&format!("other.test:{port}"), "127.0.0.1", &format!("localhost.other.test:{port}"), ""] {
            assert_eq!(status(&own_path, &format!("Host: {other_host}")), 403, "{other_host}");
        }
        for origin in ["http://other.test", "null", "http://127.0.0.1"] {
            assert_eq!(status(&own_path, &format!("Host: {host}\r\nOrigin: {origin}")), 403, "{origin}");
        }
        for other_root in ["/".into(), format!("/{}/", &token[1..]), format!("/{token}0/"), format!("//{token}/")] {
            assert_eq!(status(&format!("{other_root}{path}"), &format!("Host: {host}")), 403, "{other_root}");
        }
    }
    let socket = "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nOrigin: http://other.test";
    assert_eq!(status(&format!("/{token}/api/analysis/lines"), &format!("Host: {host}\r\n{socket}")), 403);
    assert_ne!(*token, Site::start().token);
}

#[test]
fn the_page_may_run_only_its_own_files_and_all_of_them_are_there() {
    let site = Site::start();
    let page = site.request("GET", "", "");
    assert!(page.head.contains("content-security-policy: default-src 'none'; script-src 'self';"));
    assert!(!page.head.contains("unsafe"));
    let paths = page.body.split('"').filter(|part| part.contains("/page/"));
    assert!(paths.inspect(|path| assert_eq!(site.request("GET", path, "").status, 200, "{path}")).count() > 20);
}

#[test]
fn no_name_leads_out_of_the_folder_of_games() {
    let site = Site::start();
    site.write("beside.pgn", "1. e4 *");
    for method in ["GET", "DELETE"] {
        assert_eq!(site.request(method, "api/games/..%2Fbeside", "").status, 400);
    }
    assert_eq!(site.request("POST", "api/reviews/saved", r#"["../beside"]"#).status, 422);
    assert_eq!(site.request("GET", "web/page/..%2FCargo.toml", "").status, 404);
    #[cfg(unix)]
    std::os::unix::fs::symlink("../beside.pgn", site.folder.path().join("games/link.pgn")).unwrap();
    assert_refused(&site.get("games/link"), "There is no such game");
    assert_eq!((&site.get("games")["games"], site.read("beside.pgn").as_str()), (&json!([]), "1. e4 *"));
}

#[test]
fn uploads_past_the_limits_are_refused_with_them() {
    let site = Site::start();
    assert_refused(&site.upload("reviews", &[&vec![b' '; MAX_REQUEST_BYTES]]), "the limit of 5 MB");
    assert_refused(&site.upload("reviews", &[&b"1. e4 *\n".repeat(501)]), "the limit of 500 games");
}

#[test]
fn a_port_or_a_folder_that_is_in_use_is_named() {
    let site = Site::start();
    let refusal = |settings| Server::bind(settings, Default::default()).err().unwrap().to_string();
    let port = site.host.split_once(':').unwrap().1;
    let other_folder = tempfile::tempdir().unwrap();
    let same_port = Settings { port: port.parse().ok(), ..settings(&other_folder) };
    assert!(refusal(same_port).starts_with(&format!("port {port} is in use")));
    assert!(refusal(settings(&site.folder)).starts_with("another `urok serve` is using"));
}

#[test]
fn no_mangled_request_fails_the_server() {
    let site = Site::start();
    let setup = r#"{"side":"white","level":800,"clock":{"seconds":60,"increment":1},"isCoached":true,"start":"#;
    let requests = [
        ("move", r#"{"fen":"r3k2r/1P6/8/8/8/8/8/R3K2R w KQkq - 0 1","text":"1. bxa8=Q"}"#.into()),
        ("move", r#"{"fen":"r3k2r/1P6/8/8/8/8/8/R3K2R w KQkq - 0 1","from":"e1","to":"g1"}"#.into()),
        ("position", r#"{"fen":"r3k2r/1P6/8/8/8/8/8/R3K2R w KQkq - 0 1"}"#.into()),
        ("start-position", format!(r#"{setup}{{"kind":"chess960","number":959}}}}"#)),
        ("start-position", format!(r#"{setup}{{"kind":"position","text":"1. e4 e5 2. Ke2"}}}}"#)),
        ("analysis/restore", r#"{"draft":"{a} 1. e2e4 ! (1. d2d4 {b} 1... -- (1... d7d5)) 1... e7e5 *"}"#.into()),
        ("analysis/pgn", r#"{"draft":"{a} 1. e2e4 ! (1. d2d4 {b} 1... -- (1... d7d5)) 1... e7e5 *"}"#.into()),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for (path, sound) in requests.iter().cycle().take(400) {
        let mut body: Vec<u8> = sound.bytes().collect();
        for _ in 0..random.usize(1..3) {
            let at = random.usize(..body.len());
            body[at] = random.choice(b"09k K/-(){}\xff").copied().unwrap();
        }
        assert!(site.request("POST", &format!("api/{path}"), &body).status < 500, "{body:?}");
    }
}
