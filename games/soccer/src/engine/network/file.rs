//! A network as a file: a version, a checksum, which rows are not zero, those rows, and the head.
//! Numbers are little-endian.

use super::{Head, Network, ROWS, Row, WIDTH};
use crate::engine::turns::scramble;

const VERSION: &[u8; 8] = b"QSOCNET1";

impl Network {
    /// Reads a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, &'static str> {
        let bytes = bytes.strip_prefix(VERSION).ok_or("not a soccer network of version 1")?;
        let checked = bytes.split_first_chunk().filter(|(sum, body)| **sum == checksum(body));
        let (_, body) = checked.ok_or("the network file is damaged")?;
        let (present, body) = body.split_at_checked(ROWS / 8).ok_or("the network file is cut short")?;
        let present: Vec<_> = (0..ROWS).filter(|row| present[row / 8] >> (row % 8) & 1 == 1).collect();
        if body.len() != present.len() * WIDTH + size_of::<Head>() {
            return Err("the network file has the wrong length");
        }
        let (rows, head) = body.split_at(present.len() * WIDTH);
        let mut network = Network::zeroed();
        for (row, weights) in present.into_iter().zip(rows.chunks(WIDTH)) {
            network.rows[row] = Row::new(bytemuck::pod_read_unaligned(weights));
        }
        *network.head = little_endian(bytemuck::pod_read_unaligned(head));
        Ok(network)
    }

    /// Writes a network file.
    #[cfg(any(test, feature = "training"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = vec![0; ROWS / 8];
        for (index, row) in self.rows.iter().enumerate().filter(|(_, row)| **row != Row::ZERO) {
            body[index / 8] |= 1 << (index % 8);
            body.extend(bytemuck::bytes_of(&row.weights()));
        }
        body.extend(bytemuck::bytes_of(&little_endian(*self.head)));
        [VERSION.as_slice(), &checksum(&body), &body].concat()
    }
}

/// Converts between the file's byte order and the processor's, in either direction.
fn little_endian(head: Head) -> Head {
    Head {
        first_bias: head.first_bias.map(i16::to_le),
        hidden_bias: head.hidden_bias.map(i32::to_le),
        output: head.output.map(i32::to_le),
        ..head
    }
}

fn checksum(body: &[u8]) -> [u8; 8] {
    let (words, rest) = body.as_chunks();
    let words = words.iter().map(|word| u64::from_le_bytes(*word)).chain(rest.iter().map(|&byte| byte.into()));
    words.fold(0, |sum, word| scramble(sum ^ word)).to_le_bytes()
}
