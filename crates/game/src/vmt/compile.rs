//! What VBSP makes of a material.

use super::Vmt;

/// What a material makes of a side. Keys that VBSP never reaches, because an earlier one matched, are left off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CompileFlags {
    /// `%compilesky` or `%compile2dsky`.
    pub sky: bool,
    /// `%compilehint`.
    pub hint: bool,
    /// `%compileskip`.
    pub skip: bool,
    /// `%compileorigin`.
    pub origin: bool,
    /// `%compileclip`, `%playerclip` or `%compilenpcclip`.
    pub clip: bool,
    /// `%compiletrigger`.
    pub trigger: bool,
    /// VBSP makes no visible face of it. Hint, skip, origin, clip and invisible sides are also nodraw.
    pub nodraw: bool,
    /// `%compiledetail` without water or slime; or a clip or an origin.
    pub detail: bool,
    /// `%compilewater`.
    pub water: bool,
    /// `%compileslime`.
    pub slime: bool,
    /// Translucent or alpha-tested, and neither a grate nor water.
    pub window: bool,
    /// `%compilepassbullets` or `%compileinvisible`.
    pub grate: bool,
    /// `%compilenonsolid`.
    pub non_solid: bool,
    /// `%compileblocklos`.
    pub block_los: bool,
    /// It is blended, and not only alpha-tested, and VBSP looked.
    pub translucent: bool,
    /// The game shows its texture.
    pub drawn: bool,
}

impl CompileFlags {
    /// Whether it is water or slime.
    pub fn is_liquid(&self) -> bool {
        self.water || self.slime
    }

    /// Whether a world brush of it stops the leak flood and sight.
    pub fn seals(&self) -> bool {
        let is_open = self.window || self.grate || self.non_solid || self.block_los || self.is_liquid();
        !(is_open || self.hint || self.skip || self.detail)
    }
}

impl Vmt {
    /// What VBSP makes of it. The first of the special kinds that matches ends the search, so that a translucent
    /// trigger is no window.
    pub fn compile(&self) -> CompileFlags {
        let has = |key| self.flag(key);
        let plain = CompileFlags::default();
        let unseen = CompileFlags { nodraw: true, ..plain };
        let flags = if has("%compilesky") || has("%compile2dsky") {
            CompileFlags { sky: true, ..plain }
        } else if has("%compilehint") {
            CompileFlags { hint: true, ..unseen }
        } else if has("%compileskip") {
            CompileFlags { skip: true, ..unseen }
        } else if has("%compileorigin") {
            CompileFlags { origin: true, detail: true, ..unseen }
        } else if has("%compileclip") || has("%playerclip") || has("%compilenpcclip") {
            CompileFlags { clip: true, detail: true, ..unseen }
        } else if has("%compilenochop") {
            plain
        } else if has("%compiletrigger") {
            CompileFlags { trigger: true, ..plain }
        } else if has("%compilenolight") && !has("%compilewater") {
            plain
        } else {
            self.ordinary_flags()
        };
        CompileFlags { drawn: !(flags.nodraw || flags.sky || flags.trigger || has("$no_draw")), ..flags }
    }

    fn ordinary_flags(&self) -> CompileFlags {
        let has = |key| self.flag(key);
        let (water, slime) = (has("%compilewater"), has("%compileslime"));
        let (non_solid, block_los) = (has("%compilenonsolid"), has("%compileblocklos"));
        // These two put their own contents in place of a grate's or a window's.
        let is_plain = !non_solid && !block_los;
        let grate = is_plain && (has("%compilepassbullets") || has("%compileinvisible"));
        let nodraw = has("%compilenodraw") || has("%compileinvisible");
        let translucent = is_plain && self.is_translucent();
        CompileFlags {
            water,
            slime,
            non_solid,
            block_los,
            grate,
            nodraw,
            translucent,
            detail: has("%compiledetail") && !water && !slime,
            window: (translucent || (is_plain && has("$alphatest"))) && !grate && !water,
            ..CompileFlags::default()
        }
    }
}
