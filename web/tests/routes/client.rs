//! A server in this process, and the requests that a page would make of it.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::{fs, thread};

use serde_json::Value;
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};
use urok_engine::Limits;
use urok_web::internal::{Server, Settings};

pub struct Site {
    pub folder: TempDir,
    /// `127.0.0.1:PORT`
    pub host: String,
    pub token: String,
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: String,
}

pub fn settings(folder: &TempDir) -> Settings {
    Settings { port: Some(0), data: folder.path().into(), language: None, limits: Limits::nodes(2000) }
}

impl Site {
    pub fn start() -> Site {
        let folder = tempfile::tempdir().unwrap();
        let server = Server::bind(settings(&folder), Default::default()).unwrap();
        let address = server.address();
        let ["http:", "", host, token, ""] = Vec::from_iter(address.split('/'))[..] else { panic!("{address}") };
        thread::spawn(move || server.run());
        Site { folder, host: host.into(), token: token.into() }
    }

    pub fn write(&self, name: &str, content: &str) {
        fs::write(self.folder.path().join(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    /// `head` is the request's line and its headers, `Host` among them.
    pub fn send(&self, head: &str, body: &[u8]) -> Answer {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = format!("{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len());
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        Answer { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub fn request(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> Answer {
        self.request_as("application/json", method, path, body.as_ref())
    }

    fn request_as(&self, content_type: &str, method: &str, path: &str, body: &[u8]) -> Answer {
        let Site { host, token, .. } = self;
        self.send(&format!("{method} /{token}/{path} HTTP/1.1\r\nHost: {host}\r\nContent-Type: {content_type}"), body)
    }

    /// As the files `1.pgn`, `2.pgn` and so on.
    pub fn upload(&self, path: &str, files: &[&[u8]]) -> Value {
        let mut form = Vec::new();
        for (file, number) in files.iter().zip(1..) {
            let head =
                format!("--END\r\nContent-Disposition: form-data; name=\"text\"; filename=\"{number}.pgn\"\r\n\r\n");
            form.extend([head.as_bytes(), file, b"\r\n"].concat());
        }
        form.extend(b"--END--\r\n");
        let answer = self.request_as("multipart/form-data; boundary=END", "POST", &format!("api/{path}"), &form);
        serde_json::from_str(&answer.body).unwrap()
    }

    pub fn get(&self, path: &str) -> Value {
        serde_json::from_str(&self.request("GET", &format!("api/{path}"), "").body).unwrap()
    }

    pub fn post(&self, path: &str, body: impl ToString) -> Value {
        serde_json::from_str(&self.request("POST", &format!("api/{path}"), body.to_string()).body).unwrap()
    }

    pub fn connect(&self, path: &str) -> Socket {
        let address = format!("ws://{}/{}/api/{path}", self.host, self.token);
        Socket(tungstenite::client(address, TcpStream::connect(&self.host).unwrap()).unwrap().0)
    }
}

pub struct Socket(WebSocket<TcpStream>);

impl Socket {
    pub fn send(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    pub fn next(&mut self) -> Value {
        serde_json::from_slice(&self.0.read().unwrap().into_data()).unwrap()
    }

    /// The first message that has this value at this JSON pointer.
    pub fn until(&mut self, pointer: &str, value: impl Into<Value>) -> Value {
        let value = value.into();
        loop {
            let message = self.next();
            assert!(message["refusal"].is_null(), "{message}");
            if message.pointer(pointer) == Some(&value) {
                return message;
            }
        }
    }
}
