/** The tract variables' names for people, from the lips to the throat. */

export const VARIABLES = {
  lip_aperture: "Lip opening",
  lip_protrusion: "Lip protrusion",
  tongue_tip_degree: "Tip gap",
  tongue_tip_place: "Tip place",
  tongue_body_degree: "Body gap",
  tongue_body_place: "Body place",
  tongue_root_degree: "Root gap",
  velum_opening: "Velum opening",
};
