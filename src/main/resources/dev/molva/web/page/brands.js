// The catalogue's names and sectors. A brand that is not in it goes by its id.

let listings = new Map();

export function setCatalogue(brands) {
  listings = new Map(brands.map((brand) => [brand.id, brand]));
}

export const brandName = (id) => listings.get(id)?.name ?? id;

export const sectorOf = (id) => listings.get(id)?.sector;

export const sectors = () => [...new Set([...listings.values()].map((brand) => brand.sector).filter(Boolean))];
