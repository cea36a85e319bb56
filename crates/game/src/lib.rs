//! A Source game's content: search paths, VPK, VMT and VTF.
