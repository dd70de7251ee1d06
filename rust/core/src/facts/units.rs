//! What may follow a number: a magnitude or a unit.

use super::unit_table::UNITS;
use crate::lexicon::{Lexicon, each};

/// Units of one dimension convert into each other, except those of `Own`, `Money` and `Count`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dimension {
    Bare,
    Own,
    Money,
    Count,
    Ratio,
    Points,
    Months,
    Seconds,
    Length,
    Area,
    Mass,
    Volume,
    Bytes,
    Bitrate,
    Frequency,
    Flops,
    Power,
    Energy,
    Voltage,
    Current,
    Substance,
}

/// A row of the unit table, or past its end, one of the caller's own units.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Unit(u16);

impl Unit {
    pub const NONE: Self = Self(0);
    pub const PERCENT: Self = Self::named("%");

    pub const fn named(name: &str) -> Self {
        let mut row = 0;
        while !UNITS[row].0.as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
            row += 1;
        }
        Self(row as u16)
    }

    pub fn dimension(self) -> Dimension {
        UNITS.get(usize::from(self.0)).map_or(Dimension::Own, |row| row.1)
    }

    pub fn size(self) -> f64 {
        UNITS.get(usize::from(self.0)).map_or(1.0, |row| row.2)
    }

    pub(super) fn name(self, own: &[String]) -> &str {
        UNITS.get(usize::from(self.0)).map_or_else(|| own[usize::from(self.0) - UNITS.len()].as_str(), |row| row.0)
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Suffix {
    /// A power of ten.
    Magnitude(i32),
    Unit(Unit),
    /// A word that only begins like a unit.
    Other,
}

pub fn lexicon(own: &[String]) -> Lexicon<Suffix> {
    let magnitudes = [
        ("十", 1),
        ("百 hundred", 2),
        ("千 thousand Thousand thousands k", 3),
        ("万 萬", 4),
        ("lakh", 5),
        ("million Million millions mn mln MM M", 6),
        ("crore", 7),
        ("亿 億", 8),
        ("billion Billion billions bn Bn bln B", 9),
        ("兆 trillion Trillion tn trn", 12),
    ];
    let others = "成本 成为 成為 成立 成功 成员 成員 成都 成长 成長 成果 成交 成绩 元旦 元素 名称 名稱 名单 只是 只有 只能 起来 \
        时代 時代 时间 時間 时期 時期 日本 台湾 台灣 臺灣 度过 所以 所有 部分 部门 部門 期间 期間 位于 位於 位置 人工 \
        家族 核心 股份 升级 升至 百度 年级 年級 场景 条件 节点 组织 例如";
    let known =
        UNITS.iter().zip(0..).flat_map(|(row, at)| row.3.split('|').map(move |word| (word, Suffix::Unit(Unit(at)))));
    let own = own.iter().zip(UNITS.len() as u16..).map(|(word, at)| (word.as_str(), Suffix::Unit(Unit(at))));
    let magnitudes = magnitudes.into_iter().flat_map(|(words, power)| each(words, Suffix::Magnitude(power)));
    Lexicon::new(known.chain(own).chain(magnitudes).chain(each(others, Suffix::Other)))
}
