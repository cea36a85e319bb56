//! `completions` and `man`.

use super::Folder;

#[cfg(unix)]
#[test]
fn bash_completes_commands_flags_and_their_values() {
    let folder = Folder::new();
    folder.write("script", folder.run("completions bash").stdout);
    let complete = |words: &str| {
        let ask = format!(
            "source ./script; COMP_WORDS=(tidewater {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); \
             _tidewater tidewater \"${{COMP_WORDS[COMP_CWORD]}}\" \"${{COMP_WORDS[COMP_CWORD - 1]}}\"; echo \"${{COMPREPLY[*]}}\""
        );
        let shell =
            std::process::Command::new("bash").args(["-c", &ask]).current_dir(folder.0.path()).output();
        String::from_utf8(shell.unwrap().stdout).unwrap()
    };
    assert_eq!(["ren", "render --qual", "bench phy"].map(complete), ["render\n", "--quality\n", "physics\n"]);
}

#[test]
fn each_command_has_a_man_page_with_its_flags_and_examples() {
    let folder = Folder::new();
    let files = folder.run("man pages/man1 --json").json(0)["files"].to_string();
    assert!(files.contains("tidewater-convert.1") && !files.contains("contend"), "{files}");
    let page = folder.read("pages/man1/tidewater-render.1");
    assert!(
        page.contains(".TH tidewater-render 1") && page.contains(r"\-\-camera") && page.contains("Examples")
    );
    assert!(folder.read("pages/man1/tidewater.1").contains("Exit status"));
    folder.run("man goods.tide").refused("cannot write to goods.tide");
}
