//! Which files the models are, and where the Hugging Face cache keeps them.

use std::path::{Path, PathBuf};

pub const TOKENIZER: &str = "tokenizer.json";
pub const WEIGHTS: &str = "model.safetensors";

/// A model at one revision. Thresholds are measured for a revision, so it never follows a branch.
pub struct Model {
    pub repository: &'static str,
    pub(super) revision: &'static str,
    pub(super) parts: [Part; 2],
}

pub(super) struct Part {
    pub name: &'static str,
    pub size: u64,
    pub sha256: &'static str,
}

pub const ENTAILMENT: Model = Model {
    repository: "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli",
    revision: "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c",
    parts: [
        Part {
            name: TOKENIZER,
            size: 16_331_396,
            sha256: "3aca3ce69a0a35aeb144a52c4f1d41c4246b8785f8f398315cc8fb6b24057810",
        },
        Part {
            name: WEIGHTS,
            size: 557_652_046,
            sha256: "65af59b1ff4450b09ecbf13ca35c840dbf038b26ff8e10e5ea89ca724828ed1e",
        },
    ],
};

pub const EMBEDDING: Model = Model {
    repository: "ibm-granite/granite-embedding-97m-multilingual-r2",
    revision: "d0638e6c9b1f30388df3fd3187951b547c422883",
    parts: [
        Part {
            name: TOKENIZER,
            size: 25_301_672,
            sha256: "4f2842d568e2724370aec203652a42ac783c7937f8347a1a2cc7506d71f1582f",
        },
        Part {
            name: WEIGHTS,
            size: 194_889_568,
            sha256: "f3ea88b230492811046145513710e76b4cc8c2ad49e8708da0e7247e548903be",
        },
    ],
};

impl Model {
    /// Of the download, in bytes.
    pub fn size(&self) -> u64 {
        self.parts.iter().map(|part| part.size).sum()
    }

    /// The folder with all of this model's files. The cache that holds `known`, the folder of any
    /// model, comes first: the app may not have the environment of the shell that installed it.
    pub fn find(&self, known: Option<&Path>) -> Option<PathBuf> {
        let caches = known.and_then(|folder| folder.ancestors().nth(3)).map(Path::to_owned);
        let mut folders = caches.into_iter().chain([cache()]).map(|cache| self.folder(&cache));
        folders.find(|folder| self.is_complete(folder))
    }

    fn is_complete(&self, folder: &Path) -> bool {
        let size = |part: &Part| folder.join(part.name).metadata().map(|it| it.len());
        self.parts.iter().all(|part| size(part).is_ok_and(|size| size == part.size))
    }

    /// Where the files have their names.
    pub(super) fn folder(&self, cache: &Path) -> PathBuf {
        self.home(cache).join("snapshots").join(self.revision)
    }

    /// Where the files are kept by their hash.
    pub(super) fn blobs(&self, cache: &Path) -> PathBuf {
        self.home(cache).join("blobs")
    }

    fn home(&self, cache: &Path) -> PathBuf {
        cache.join(format!("models--{}", self.repository.replace('/', "--")))
    }

    pub(super) fn url(&self, part: &Part) -> String {
        let hub = std::env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".into());
        let Self { repository, revision, .. } = self;
        format!("{}/{repository}/resolve/{revision}/{}", hub.trim_end_matches('/'), part.name)
    }
}

/// The cache that this process's environment names.
pub(super) fn cache() -> PathBuf {
    let variable =
        |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let caches = || {
        variable("XDG_CACHE_HOME")
            .unwrap_or_else(|| std::env::home_dir().unwrap_or_default().join(".cache"))
    };
    let home = || variable("HF_HOME").unwrap_or_else(|| caches().join("huggingface"));
    let hub = variable("HF_HUB_CACHE").unwrap_or_else(|| home().join("hub"));
    std::path::absolute(&hub).unwrap_or(hub)
}
