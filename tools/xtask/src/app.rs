//! The offline app: the served app's files, the offline host in place of the server's, and two modules.

use std::fs;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use quadrille_games::{KINDS, Kind, Language};
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use crate::licences;
use crate::module::{ENGINE, RULES, TARGET};
use crate::tools::{Files, Result, about, read, read_tree, sha256_hex, target_folder, within, workspace, write_tree};

const FOLDER_PREFIX: &str = "app-";

pub fn build(out: Option<PathBuf>, rustc: Option<PathBuf>) -> Result<PathBuf> {
    let mut files: Files = quadrille_web::paths()
        .filter_map(|path| Some((path.to_string(), quadrille_web::file(&path)?.content.into())))
        .collect();
    for module in [RULES, ENGINE] {
        files.insert(module.name.into(), read(&module.compile(rustc.as_deref())?)?);
    }
    files.extend(Language::all().map(messages).collect::<Result<Files>>()?);
    files.insert("licences.txt".into(), licences::text("quadrille-wasm", TARGET)?.into());
    let site = site(files, read_tree(&workspace().join("crates/wasm/static"))?)?;
    let out = out.unwrap_or(target_folder()?.join("app"));
    remove_earlier_build(&out)?;
    write_tree(&out, &site)?;
    Ok(out)
}

/// What the server gives as `api/messages/LANGUAGE`.
fn messages(language: Language) -> Result<(String, Vec<u8>)> {
    let messages = quadrille_web::messages(language, quadrille_games::messages(language));
    Ok((format!("messages/{}.json", language.code()), serde_json::to_vec(&messages)?))
}

/// Such as "Chess, Go and Hex".
fn game_titles() -> Result<String> {
    let title = |kind: &Kind| -> Result<String> {
        let about: Value = serde_json::from_str(kind.guide().about)?;
        Ok(kind.guide().texts.say(about["title"].as_str().ok_or("a guide has no title")?).to_string())
    };
    let titles = KINDS.iter().map(title).collect::<Result<Vec<_>>>()?;
    Ok(match titles.as_slice() {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => titles.concat(),
    })
}

/// Puts the app's files in a folder named after their contents, and the page and its service worker beside it.
fn site(mut files: Files, mut outside: Files) -> Result<Files> {
    let take = |files: &mut Files, name: &str| -> Result<String> {
        Ok(String::from_utf8(files.remove(name).ok_or(format!("{name} is missing"))?)?)
    };
    let page = take(&mut files, "index.html")?;
    let (head, worker) = (take(&mut outside, "head.html")?, take(&mut outside, "sw.js")?);
    files.insert("host/index.js".into(), b"export { host } from \"./offline/index.js\";\n".to_vec());
    let manifest = take(&mut outside, "manifest.webmanifest")?.replace("{games}", &game_titles()?);
    outside.insert("manifest.webmanifest".into(), manifest.into());
    // Style sheets stay whole: the library would write `--dark: ;` without its space, which older browsers need.
    for (name, script) in files.iter_mut().filter(|(name, _)| name.ends_with(".js")) {
        let minified = minifier::js::minify(str::from_utf8(script)?).map_err(|error| format!("{name}: {error}"))?;
        *script = minified.to_string().into();
    }

    let integrity = |content| format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(content)));
    let hashes: Map<_, _> = files.iter().map(|(name, content)| (name.clone(), integrity(content).into())).collect();
    let hashes = Value::from(hashes);
    let folder = format!("{FOLDER_PREFIX}{}", &sha256_hex(hashes.to_string().as_bytes())[..12]);

    let (before, after) = page.split_once(r#"<base href="/">"#).ok_or("index.html has no base to replace")?;
    let page = format!("{before}{}{after}", head.trim().replace("{folder}", &folder));
    let release = json!({"folder": folder, "page": page, "files": hashes});
    outside.insert("sw.js".into(), format!("const RELEASE = {release};\n{worker}").into());
    outside.insert("index.html".into(), page.into());
    outside.extend(within(&folder, files));
    Ok(outside)
}

/// Clears what an earlier build left, and refuses a folder that holds another site.
fn remove_earlier_build(out: &Path) -> Result<()> {
    let ours = fs::read(out.join("sw.js")).is_ok_and(|worker| worker.starts_with(b"const RELEASE = "));
    if !ours && ["index.html", "sw.js"].iter().any(|name| out.join(name).exists()) {
        return Err(format!("{} holds another site: choose another folder with --out", out.display()).into());
    }
    for entry in fs::read_dir(out).into_iter().flatten().flatten() {
        let path = entry.path();
        if entry.file_name().display().to_string().starts_with(FOLDER_PREFIX) && path.join("rules.wasm").exists() {
            about(&path, fs::remove_dir_all(&path))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site_with(script: &str) -> Files {
        let files = [("index.html", r#"<base href="/">"#), ("main.js", script), ("rules.wasm", "")];
        let files = files.map(|(name, text)| (name.to_owned(), text.into())).into();
        site(files, read_tree(&workspace().join("crates/wasm/static")).unwrap()).unwrap()
    }

    #[test]
    fn two_versions_share_no_address_of_the_app() {
        let (old, new) = (site_with("1"), site_with("2"));
        assert_eq!(old, site_with("1"));
        assert!(old.keys().filter(|name| name.contains('/')).all(|name| !new.contains_key(name)));
        assert_ne!(old["index.html"], new["index.html"]);
        assert_ne!(old["sw.js"], new["sw.js"]);
    }

    #[test]
    fn replaces_its_own_build_and_nothing_else() {
        let out = tempfile::tempdir().unwrap();
        let others = Files::from([("app-notes/mine.txt".to_owned(), vec![1])]);
        write_tree(out.path(), &others).unwrap();
        for script in ["1", "2"] {
            remove_earlier_build(out.path()).unwrap();
            write_tree(out.path(), &site_with(script)).unwrap();
        }
        assert_eq!(read_tree(out.path()).unwrap(), site_with("2").into_iter().chain(others).collect());

        fs::write(out.path().join("sw.js"), "another site's").unwrap();
        assert!(remove_earlier_build(out.path()).unwrap_err().to_string().contains("another site"));
    }
}
