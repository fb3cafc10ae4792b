//! A canvas in each file format.

pub(crate) mod gif;
pub(crate) mod pdf;
pub(crate) mod raster;
pub(crate) mod svg;
