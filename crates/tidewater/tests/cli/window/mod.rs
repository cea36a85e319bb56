//! The real window, on an X server of its own, worked by a mouse and a keyboard.

mod building;
mod driving;
mod faults;
mod map;
mod workbench;

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::mpsc::{Receiver, channel},
    time::{Duration, Instant},
};

use glam::{DVec2, DVec3};
use tidewater_scene::Camera;

use super::Folder;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);
/// Where the picture is in a window of 1280 x 720, and its size.
const CORNER: DVec2 = DVec2::new(58.0, 38.0);
const VIEW: DVec2 = DVec2::new(1222.0, 659.0);
/// Where the controls are that both modes' tests use.
const DRIVE: [i32; 2] = [670, 19];
const FULL_THROTTLE: [i32; 2] = [748, 660];
const BRAKE: [i32; 2] = [792, 638];

const FIELD: &str = r#"format = 1
terrain.size = 800
sky.time = "12:00"
camera = [{ eye = [-30, -260, 300], at = [-30, 10, 0] }]
"#;

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Desktop {
    program: Running,
    _server: Running,
    folder: Folder,
    display: String,
    log: Receiver<String>,
}

impl Desktop {
    fn open(layout: &str) -> Self {
        let folder = Folder::new();
        folder.write("yard.tide", layout);
        Self::start(folder, "yard.tide")
    }

    fn start(folder: Folder, file: &str) -> Self {
        Self::run(folder, &format!("open {file} --quality low"))
    }

    fn run(folder: Folder, arguments: &str) -> Self {
        let (server, display) = server(&folder);
        let mut program = folder.command(arguments);
        program.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", "1").env_remove("WAYLAND_DISPLAY");
        let mut program = Running(program.spawn().unwrap());
        let (lines, (sender, log)) = (BufReader::new(program.0.stderr.take().unwrap()).lines(), channel());
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let desktop = Self { program, _server: server, folder, display, log };
        desktop.until("the sky is drawn", || desktop.brightness([[320, 40], [1200, 580]]) > 60.0);
        desktop.xdotool("search --name Tidewater windowfocus --sync");
        desktop
    }

    fn xdotool(&self, arguments: &str) {
        let status =
            Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display).status();
        assert!(
            status.expect("xdotool is needed; `./dev test` installs it").success(),
            "xdotool {arguments}"
        );
    }

    /// Does something, waits until the window has dealt with it, and says where the camera is then.
    fn act(&self, arguments: &str) -> Camera {
        self.xdotool(arguments);
        self.camera();
        self.camera()
    }

    fn click(&self, [x, y]: [i32; 2]) {
        self.act(&format!("mousemove {x} {y}"));
        self.xdotool("click 1");
    }

    /// Clicks until the window answers, since it ignores a click while it is still setting the trains out.
    fn click_until(&self, at: [i32; 2], words: &str) {
        self.until(words, || {
            self.click(at);
            let mut lines = std::iter::from_fn(|| self.log.recv_timeout(Duration::from_secs(10)).ok());
            lines.any(|line| line.contains(words))
        });
    }

    fn drag(&self, button: u8, [from, to]: [[i32; 2]; 2]) -> Camera {
        self.act(&format!("mousemove {} {}", from[0], from[1]));
        self.act(&format!("mousedown {button}"));
        self.act(&format!("mousemove {} {}", to[0], to[1]));
        self.act(&format!("mouseup {button}"))
    }

    fn camera(&self) -> Camera {
        self.xdotool("key c");
        let flags = self.hear("Copied");
        let numbers: Vec<f64> = flags.split([' ', '=', ',']).filter_map(|word| word.parse().ok()).collect();
        Camera { eye: DVec3::from_slice(&numbers), at: DVec3::from_slice(&numbers[3..]), fov: numbers[6] }
    }

    fn hear(&self, words: &str) -> String {
        let mut heard = Vec::new();
        while let Ok(line) = self.log.recv_timeout(PATIENCE) {
            if line.contains(words) {
                return line;
            }
            heard.push(line);
        }
        panic!("the window never said {words:?}, only {heard:?}");
    }

    fn until(&self, what: &str, holds: impl FnMut() -> bool) {
        assert!(
            comes_to_hold(holds),
            "gave up waiting until {what}: {:?}",
            Vec::from_iter(self.log.try_iter())
        );
    }

    /// The green of a rectangle of the screen. The server keeps an XWD file, which ends with the pixels.
    fn pixels(&self, [[left, top], [right, bottom]]: [[usize; 2]; 2]) -> Vec<u8> {
        let file = std::fs::read(self.folder.0.path().join("Xvfb_screen0")).unwrap();
        let screen = &file[file.len() - 1280 * 720 * 4..];
        (top..bottom).flat_map(|y| (left..right).map(move |x| screen[(y * 1280 + x) * 4 + 1])).collect()
    }

    fn brightness(&self, rectangle: [[usize; 2]; 2]) -> f64 {
        let pixels = self.pixels(rectangle);
        pixels.iter().map(|green| f64::from(*green)).sum::<f64>() / pixels.len() as f64
    }
}

/// Starts the program, waits until its window shows a picture, and ends it.
pub fn assert_draws(folder: Folder, arguments: &str) -> Folder {
    let desktop = Desktop::run(folder, arguments);
    let errors = Vec::from_iter(desktop.log.try_iter().filter(|line| line.starts_with("error")));
    assert!(errors.is_empty(), "{arguments}: {errors:?}");
    desktop.folder
}

/// An X server whose screen is a file in the folder, and its display.
fn server(folder: &Folder) -> (Running, String) {
    let mut server = Command::new("Xvfb");
    server
        .args("-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset -fbdir".split(' '))
        .arg(folder.0.path());
    let server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut server = Running(server.expect("Xvfb is needed; `./dev test` installs it"));
    let display =
        format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
    (server, display)
}

/// Says whether it came to hold in time.
fn comes_to_hold(mut holds: impl FnMut() -> bool) -> bool {
    let started = Instant::now();
    while !holds() {
        if started.elapsed() > PATIENCE {
            return false;
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    true
}

fn pixel_of(camera: Camera, position: DVec3) -> [i32; 2] {
    (camera.project(position, VIEW.x / VIEW.y).unwrap() * VIEW + CORNER).round().as_ivec2().into()
}

#[track_caller]
fn assert_at(camera: Camera, position: DVec3, pixel: [i32; 2]) {
    let found = pixel_of(camera, position);
    assert!(
        found.iter().zip(pixel).all(|(a, b)| a.abs_diff(b) <= 3),
        "{position} is at {found:?}, not {pixel:?}"
    );
}
