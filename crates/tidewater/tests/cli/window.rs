//! The real window, on an X server of its own, worked by a mouse and a keyboard.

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
/// The picture's size, and where the controls are, in a window of 1280 x 720.
const VIEW: DVec2 = DVec2::new(1280.0, 602.0);
const FULL_THROTTLE: [i32; 2] = [562, 645];
const BRAKE: [i32; 2] = [618, 650];
const FOLLOW: [i32; 2] = [158, 673];
const MIDNIGHT: [i32; 2] = [692, 645];
const WEATHER: [i32; 2] = [1087, 645];
const CLEAR: [i32; 2] = [745, 342];
const FOG: [i32; 2] = [990, 342];
const FASTEST_DAY: [i32; 2] = [1019, 566];
const DARKEST: [i32; 2] = [808, 592];
const AUTO_EXPOSURE: [i32; 2] = [1027, 592];
const PUT_BACK: [i32; 2] = [640, 568];
const SPEEDOMETER: [[usize; 2]; 2] = [[12, 610], [114, 712]];

/// An engine stands behind a turnout that it will run through from the far end.
const YARD: &str = r#"format = 1
terrain.size = 600
sky.time = "12:00"
camera = [{ eye = [-50, -60, 35], at = [125, 25, 0] }]
train = [{ id = "pilot", on = "road", offset = 0.5, facing = "start" }]
track = [
    { id = "lead", at = [-200, 0, 0], heading = 90, length = 220 },
    { id = "points", kind = "turnout", after = "lead.end" },
    { id = "road", after = "points.end", length = 100 },
]
"#;

/// An engine is about to run off the end of its line, beside a double slip and a turntable.
const DEPOT: &str = r#"format = 1
terrain.size = 600
sky.time = "12:00"
camera = [{ eye = [0, -70, 50], at = [0, 0, 0] }]
train = [{ id = "pilot", on = "stub", offset = 58, speed = 4 }]
track = [
    { id = "stub", at = [-60, 20, 0], heading = 90, length = 60 },
    { id = "slip", kind = "double-slip", at = [-50, -15, 0], heading = 90 },
    { id = "table", kind = "turntable", at = [20, -10, 0], heading = 90, length = 20, roads = { side = 90 } },
]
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
        let mut server = Command::new("Xvfb");
        server
            .args("-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset -fbdir".split(' '))
            .arg(folder.0.path());
        let server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Running(server.expect("Xvfb is needed; `./dev test` installs it"));
        let display =
            format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());

        let mut program = folder.command("open yard.tide --quality low");
        program.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", "1").env_remove("WAYLAND_DISPLAY");
        let mut program = Running(program.spawn().unwrap());
        let (lines, (sender, log)) = (BufReader::new(program.0.stderr.take().unwrap()).lines(), channel());
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let desktop = Self { program, _server: server, folder, display, log };
        desktop.until("the sky is drawn", || desktop.brightness([[0, 0], [1280, 600]]) > 60.0);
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

    fn until(&self, what: &str, mut holds: impl FnMut() -> bool) {
        let started = Instant::now();
        while !holds() {
            assert!(
                started.elapsed() < PATIENCE,
                "gave up waiting until {what}: {:?}",
                Vec::from_iter(self.log.try_iter())
            );
            std::thread::sleep(Duration::from_millis(100));
        }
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

fn pixel_of(camera: Camera, position: DVec3) -> [i32; 2] {
    (camera.project(position, VIEW.x / VIEW.y).unwrap() * VIEW).round().as_ivec2().into()
}

#[track_caller]
fn assert_at(camera: Camera, position: DVec3, pixel: [i32; 2]) {
    let found = pixel_of(camera, position);
    assert!(
        found.iter().zip(pixel).all(|(a, b)| a.abs_diff(b) <= 3),
        "{position} is at {found:?}, not {pixel:?}"
    );
}

#[test]
fn a_user_looks_round_throws_points_drives_brakes_and_waits_for_night() {
    let mut desktop = Desktop::open(YARD);
    let opening = desktop.camera();

    let spot = DVec3::new(45.0, -22.0, 0.0);
    let [x, y] = pixel_of(opening, spot);
    desktop.act(&format!("mousemove {x} {y}"));
    let mut zoomed = desktop.act("click --repeat 3 5");
    desktop
        .until("the wheel has come to rest", || std::mem::replace(&mut zoomed, desktop.camera()) == zoomed);
    assert!(zoomed.eye.distance(spot) > 1.2 * opening.eye.distance(spot));
    assert_at(zoomed, spot, [x, y]);

    let panned = desktop.drag(3, [[x, y], [x - 60, y - 40]]);
    assert_at(panned, spot, [x - 60, y - 40]);

    let turned = desktop.drag(1, [[900, 300], [860, 320]]);
    let [before, after] = [panned, turned].map(|camera| camera.axes()[2]);
    assert!(
        before.truncate().angle_to(after.truncate()) > 0.1 && after.z < before.z,
        "{before} became {after}"
    );

    desktop.click(pixel_of(turned, DVec3::X * 25.0));
    desktop.hear("points set for the branch");

    let at_rest = desktop.pixels(SPEEDOMETER);
    desktop.click(FOLLOW);
    let following = desktop.act("sleep 0");
    assert!(following.at.truncate().distance(DVec2::X * 57.0) < 1.0, "the camera looks at {}", following.at);
    desktop.click(FULL_THROTTLE);
    desktop.hear("points");
    desktop.until("the needle moves", || desktop.pixels(SPEEDOMETER) != at_rest);
    desktop.click(BRAKE);
    desktop.hear("pilot has stopped");
    desktop.until("the needle is back", || desktop.pixels(SPEEDOMETER) == at_rest);
    let carried = desktop.camera().eye - following.eye;
    assert!(carried.x < -1.0 && carried.y.abs() < 0.1, "the camera moved by {carried}");

    let day = desktop.brightness([[0, 200], [1280, 600]]);
    desktop.click(MIDNIGHT);
    desktop.until("night falls", || desktop.brightness([[0, 200], [1280, 600]]) < 0.6 * day);

    desktop.xdotool("key ctrl+q");
    assert!(desktop.program.0.wait().unwrap().success());
}

#[test]
fn a_user_puts_an_engine_back_throws_a_slip_and_turns_a_turntable() {
    let desktop = Desktop::open(DEPOT);
    desktop.hear("ran off the end of stub");
    desktop.xdotool("key w");
    desktop.hear("it is derailed");
    let before = desktop.camera();
    desktop.click(PUT_BACK);
    desktop.hear("pilot was put back on the rails");
    desktop.xdotool("key r");
    desktop.hear("none of its vehicles is derailed");

    let camera = desktop.act("key f");
    assert!(camera.axes()[2].distance(before.axes()[2]) < 1e-3, "{before:?} became {camera:?}");
    desktop.click(pixel_of(camera, DVec3::new(-25.0, -15.0, 0.0)));
    desktop.hear("slip set for the curves");
    desktop.click(pixel_of(camera, DVec3::new(30.0, -23.0, 0.0)));
    desktop.hear("table is turning to side");
}

#[test]
fn a_user_calls_up_fog_darkens_the_picture_and_lets_the_day_run() {
    const HORIZON: [[usize; 2]; 2] = [[0, 170], [600, 240]];
    const FIELD: [[usize; 2]; 2] = [[0, 300], [600, 600]];
    let desktop = Desktop::open(YARD);
    let contrast = || {
        let pixels = desktop.pixels(HORIZON);
        pixels.iter().max().unwrap() - pixels.iter().min().unwrap()
    };
    let (clear, day) = (contrast(), desktop.brightness(FIELD));
    desktop.click(WEATHER);
    desktop.click(FOG);
    desktop.until("fog hides the far trees", || contrast() < clear / 3);
    desktop.click(CLEAR);
    desktop.until("the fog lifts", || contrast() > clear / 2);

    desktop.click(DARKEST);
    desktop.until("the picture darkens", || desktop.brightness(FIELD) < 0.6 * day);
    desktop.click(AUTO_EXPOSURE);
    desktop.until("the picture is as it was", || desktop.brightness(FIELD) > 0.85 * day);

    desktop.click(FASTEST_DAY);
    desktop.xdotool("key t");
    desktop.until("night falls by itself", || desktop.brightness(FIELD) < 0.6 * day);
}

#[test]
fn a_user_opens_a_lock_and_dives_into_it() {
    const WATER: [i32; 2] = [1094, 645];
    const OPEN: [i32; 2] = [892, 592];
    let desktop = Desktop::open(
        r#"format = 1
        terrain.size = 200
        camera = [{ eye = [0, -5, 1], at = [0, 0, -1] }]
        [[water]]
        id = "lock"
        level = -2
        travel = 1
        speed = 2
        depth = 4
        outline = [[-40, -40], [40, -40], [40, 40], [-40, 40]]"#,
    );
    desktop.click(WATER);
    desktop.click(OPEN);
    desktop.hear("lock is fully open");
    desktop.act("mousemove 640 300");
    desktop.until("the camera is under water", || desktop.act("click --repeat 2 4").eye.z < -1.5);
}
