//! Reads tensors from a safetensors file on demand.
//!
//! Two thirds of a file are the table of word embeddings, of which a text needs a few rows. Mapping
//! or loading the file whole would more than double the process's memory.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use candle_core::{DType, Device, Error, Result, Tensor, bail};
use safetensors::tensor::{Dtype, Metadata, TensorInfo};

const HEADER_LIMIT: u64 = 1 << 20;

pub struct Weights {
    file: Mutex<File>,
    index: Metadata,
    /// Where the tensors' data begins.
    data: u64,
}

impl Weights {
    pub fn open(path: &Path) -> Result<Self> {
        let mut file = File::open(path)?;
        let mut length = [0; 8];
        file.read_exact(&mut length)?;
        let length = u64::from_le_bytes(length).min(HEADER_LIMIT);
        let mut header = vec![0; length as usize];
        file.read_exact(&mut header)?;
        Ok(Self {
            file: Mutex::new(file),
            index: serde_json::from_slice(&header).map_err(Error::wrap)?,
            data: 8 + length,
        })
    }

    pub fn tensor(&self, name: &str) -> Result<Tensor> {
        let TensorInfo { dtype, shape, data_offsets: (start, end) } = self.info(name)?;
        let mut bytes = vec![0; end - start];
        self.read(*start, &mut bytes)?;
        widen(&bytes, *dtype, shape)
    }

    pub fn rows(&self, name: &str, rows: &[u32]) -> Result<Tensor> {
        let info = self.info(name)?;
        let &[_, width] = &info.shape[..] else { bail!("{name} is not a table") };
        let size = width * info.dtype.bitsize() / 8;
        let mut bytes = vec![0; rows.len() * size];
        for (&row, into) in rows.iter().zip(bytes.chunks_mut(size)) {
            self.read(info.data_offsets.0 + row as usize * size, into)?;
        }
        widen(&bytes, info.dtype, &[rows.len(), width])
    }

    fn info(&self, name: &str) -> Result<&TensorInfo> {
        self.index.info(name).ok_or_else(|| Error::msg(format!("{name} is missing")))
    }

    fn read(&self, offset: usize, into: &mut [u8]) -> std::io::Result<()> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.data + offset as u64))?;
        file.read_exact(into)
    }
}

/// The same matrix, stored by input, so that it is read in order when it is multiplied.
pub fn by_input(matrix: &Tensor) -> Result<Tensor> {
    matrix.t()?.contiguous()?.t()
}

/// The files have half precision, which processors multiply far more slowly.
fn widen(bytes: &[u8], stored: Dtype, shape: &[usize]) -> Result<Tensor> {
    Tensor::from_raw_buffer(bytes, stored.try_into()?, shape, &Device::Cpu)?.to_dtype(DType::F32)
}
