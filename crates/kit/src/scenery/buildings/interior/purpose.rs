//! What rooms are for, and how each kind is decorated and furnished.

use glam::Vec3;

use super::{
    Trade,
    furniture::{DEAL, LINEN, MAHOGANY, OAK},
    joiner::Paint,
    lining::Decor,
    patterns::Pattern,
    plan::Plan,
};

const PAPERS: [[u8; 3]; 6] =
    [[222, 202, 160], [182, 198, 166], [220, 180, 164], [180, 194, 204], [226, 214, 186], [206, 174, 120]];
const DISTEMPERS: [[u8; 3]; 3] = [[228, 214, 170], [190, 208, 180], [226, 220, 204]];
const LIMEWASH: Paint = Paint::plain([220, 212, 194]);
const BUFF: Paint = Paint::plain([200, 178, 132]);
const FLOORBOARDS: Paint = Paint([150, 112, 74], Pattern::Boards);
const QUARRIES: Paint = Paint([170, 96, 70], Pattern::Tiles);
const FLAGS: Paint = Paint([160, 152, 138], Pattern::Tiles);
const COMPANY_GREEN: Paint = Paint([84, 116, 88], Pattern::Boards);

/// What a room is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Parlour,
    Kitchen,
    Bedroom,
    /// A hall or a landing.
    Passage,
    /// With its street towards +y.
    Shop(Trade),
    WaitingRoom,
    Office,
    /// A signal box's upper floor, which looks towards +y.
    LeverRoom,
    LockingRoom,
    /// With its altar towards +x, like the chancel.
    Nave,
    Chancel,
    Store,
    /// The floor of a mill that has the stones.
    StoneFloor,
    PumpRoom,
    /// With the bow towards +x.
    Wheelhouse,
}

impl Purpose {
    /// Whether its windows have curtains.
    pub fn is_homely(self) -> bool {
        matches!(self, Self::Parlour | Self::Kitchen | Self::Bedroom | Self::Passage)
    }

    /// Lines and furnishes a room, and returns the place of its lamp.
    pub(super) fn fit_out(self, plan: &mut Plan) -> Vec3 {
        let decor = self.decor(plan);
        plan.line(decor);
        let (wood, door) = (plan.pick(&[OAK, MAHOGANY]), plan.pick(&[LINEN, OAK, BUFF]));
        match self {
            Self::Parlour => {
                plan.fireplace(decor.walls);
                plan.door(door);
                plan.shelving(0.9, wood, Pattern::Books);
                plan.settee(1.7);
                plan.chest(wood);
                plan.settee(0.85);
                plan.standard_lamp();
                plan.carpet();
            }
            Self::Kitchen => {
                plan.range(decor.walls);
                plan.dresser(DEAL);
                plan.door(door);
                plan.sink();
                plan.dining_table(wood);
            }
            Self::Bedroom => {
                plan.bed(wood);
                plan.door(door);
                plan.wardrobe(wood);
                plan.chest(wood);
                plan.carpet();
            }
            Self::Passage => {
                plan.door(door);
                plan.chest(wood);
            }
            Self::Shop(trade) => plan.shop(trade),
            Self::WaitingRoom => {
                plan.fireplace(decor.walls);
                (0..4).for_each(|_| plan.bench());
                plan.dining_table(MAHOGANY);
                plan.prints(Pattern::Picture, 0.8, [1.35, 2.05]);
                plan.clock();
            }
            Self::Office => {
                plan.desk();
                plan.shelving(1.2, OAK, Pattern::Books);
                plan.stove();
                plan.door(OAK);
                plan.clock();
            }
            Self::LeverRoom => {
                plan.lever_frame();
                plan.stove();
                plan.desk();
                plan.settee(0.8);
                plan.clock();
            }
            Self::LockingRoom => plan.locking(),
            Self::Nave => plan.nave(),
            Self::Chancel => plan.sanctuary(),
            Self::Store => plan.stores(),
            Self::StoneFloor => {
                plan.millstones();
                plan.stores();
            }
            Self::PumpRoom => plan.pump(),
            Self::Wheelhouse => plan.helm(),
        }
        plan.pendant(if self.is_homely() { [240, 214, 164] } else { LINEN.0 })
    }

    fn decor(self, plan: &mut Plan) -> Decor {
        let bare = Decor { walls: LIMEWASH, floor: FLOORBOARDS, ceiling: LINEN, dado: None };
        match self {
            Self::Parlour | Self::Bedroom | Self::Passage => Decor {
                walls: Paint(plan.pick(&PAPERS), plan.pick(&[Pattern::Stripes, Pattern::Sprigs])),
                dado: Some((plan.pick(&[LINEN, MAHOGANY]), 0.18)),
                ..bare
            },
            Self::Kitchen => {
                let dado = Some((plan.pick(&[COMPANY_GREEN, OAK.with(Pattern::Boards)]), 0.7));
                Decor { walls: Paint::plain(plan.pick(&DISTEMPERS)), floor: QUARRIES, dado, ..bare }
            }
            Self::Shop(Trade::Butcher) => Decor { walls: LINEN, floor: FLAGS, ..bare },
            Self::Shop(_) | Self::Wheelhouse => Decor { walls: BUFF.with(Pattern::Boards), ..bare },
            Self::WaitingRoom | Self::Office | Self::LeverRoom => {
                Decor { walls: BUFF, dado: Some((COMPANY_GREEN, 0.75)), ..bare }
            }
            Self::Nave | Self::Chancel => {
                Decor { floor: FLAGS, ceiling: MAHOGANY.with(Pattern::Boards), ..bare }
            }
            Self::LockingRoom | Self::PumpRoom => Decor { walls: LIMEWASH.shaded(0.8), floor: FLAGS, ..bare },
            Self::Store | Self::StoneFloor => {
                Decor { walls: LIMEWASH.shaded(0.85), ceiling: FLOORBOARDS, ..bare }
            }
        }
    }
}
